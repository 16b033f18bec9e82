"""What people say at the table, and what it means. To teach the prompt a phrasing, add a line.

    NAME ~buy widow [for <chips>]

is heard in "sue bought the dummy for three", and in "Sue's buying the widow", which lacks only the price.

| in a phrasing | stands for |
|---|---|
| `a|b`, `(a b|c)`, `[a b]` | one of these; words that may be left out |
| `~buy` | that verb in any tense: buys, bought, has bought, is buying |
| `<chips>` | one of the `PARTS` |
| `NAME`, `OTHER`, `AFTER`, `BEFORE`, `OWNER`, `AGAIN` | a player. `OWNER` must be the widow's, and `AGAIN` the same as `NAME` |
| `NEW`, `POT`, `N`, `MONEY`, `RANKS` | a newcomer's name, a pot, a number, an amount like 2.50, "kings" |

A line is one phrasing or several, with `ASIDES` between them and perhaps one of `WHEN` anywhere. Where two
phrasings fit the same words, the first wins.
"""

# Words that are replaced before anything is matched: each by the first of its line. _ joins two words.
SAME = """
widow dummy blind spare dead_hand spare_hand extra_hand blind_hand ghost_hand dummy_hand widow_hand kitty_hand
widow spare_cards extra_pile spare_pile mystery_hand
chips chip counters counter tokens token matchsticks buttons
cards card
pot boodle horse pile space spot pool
pots boodles horses piles
hand round
everyone everybody
someone somebody
nobody no_one noone
night tonight evening today
box bank tin
the teh
with w
and n & + plus but
ok okay k kk alright all_right righto okey
please pls plz kindly
oops oopsie whoops woops
dollars dollar bucks buck quid pounds pound euros euro
cents cent pence p pennies penny
who whom
who_'s whos
what_'s whats
that_'s thats
it_'s its
let_'s lets
there_'s theres
how_did how'd
we_are we're
we_have we've
we_will we'll
misdeal mis-deal missdeal redeal re-deal
rebuy re-buy
0 zero none nought nil zilch nothing
"""
# One person, by the names that a family has for them.
KIN = """
mom mum mommy mummy mother mam mama ma
dad daddy father papa pa pop
grandma gran granny gma grandmother nan nana
grandpa grandad granddad gramps gpa grandfather
"""
# These say nothing that an entry needs, wherever they stand.
SMALL = """
the a an our just also finally already both own poor lucky little please officially currently now
uncle aunt auntie aunty cousin neighbour neighbor friend old young dear lovely whole totally definitely only
"""
# These make a line a correction, so that it may be about the last hand.
CORRECTING = "actually really correction oops sorry wait forgot missed mistake pardon"
# These are never the start of a name, or a newcomer's name.
PRONOUNS = (
    "i i'm im i've ive i'd i'll me my mine myself you your yours he he's hes him she she's shes they them"
)
DENIALS = """
not no never nobody nope nah neither nor without cannot can't cant won't wont don't dont doesn't doesnt didn't
didnt isn't isnt wasn't wasnt hasn't hasnt haven't havent hadn't hadnt aren't arent weren't shouldn't couldn't
"""
DOUBTS = "maybe perhaps probably possibly might may almost nearly if unless whether or think guess apparently"
ASKING = """
who whose what which when where why how is are was were do does did can could may might must should shall will
would has have am if
"""
# Each verb, and its past forms.
IRREGULAR = """
begin began begun, bid bid, buy bought, catch caught, come came, deal dealt, draw drew drawn, get got gotten,
give gave given, go went gone, have has had, hit hit, hold held, keep kept, lay laid, lead led, leave left,
lend lent, make made, pay paid, put put, quit quit, run ran, sell sold, send sent, sit sat, split split,
stick stuck, take took taken, throw threw thrown, win won, set set, empty empties emptied, cost cost,
bet bet, hide hid hidden, outbid outbid, rebuy rebought, steal stole stolen, strike struck, sweep swept
"""

PARTS = {
    "is": "is|'s|was|are|were|has been|'s been",
    "his": "his|her|their",
    "him": "him|her",
    "names": "NAME [[and] <names>]",
    "others": "OTHER [[and] <others>]",
    "who": "NAME [[has|'s] (went|gone) and]|someone",
    "pot": """[[all] [those] (chips|money|pot|lot) (on|for|from|off)] [that|big] POT
        [pot|one|chips|money|cards|combo|run|hand]""",
    "pots": "<pot> [[and] <pots>]",
    "won": """~win|~take|~get|~have|~play|~hit|~claim|~collect|~grab|~snag|~nab|~bag|~land|~score|~nail|~earn
        |~cash|~scoop|~pinch|~nick|~snatch|~catch|~steal|~run|~make|~pocket|~capture|~lay|~drop|~show|~sweep
        |~swipe|~secure|~receive|~complete|~turn up|~come up with|~get to play|managed [to (get|play)]
        |(~lay|~put|~take|~throw|~slap|~set|~get) down|(~pick|~scoop|~clean|~sweep) up
        |(~rake|~cash|~pull|~haul) in [on]|(~collect|~score|~win|~clean up|~strike|~get paid) (on|with|for)
        |(~get|~win|~help) (himself|herself) [to]""",
    "collects": """(and|so) [AGAIN] ((~get|~take|~win|~collect|~scoop|~play) (it|[all] [those|that] (chips|pot)|lot)
            |~collect|~cash in)
        |[so] (pay (AGAIN|<him>)|(give (AGAIN|<him>) chips)|that <is> <his> pot)
        |off (board|table)|with it|in (1|one) (go|run)|together""",
    "poker hand": "[N] (pair|pairs)|[straight|royal] flush|straight|full house|N of kind|trips|[N|pair of] RANKS",
    "out": """[<is>] [all] out [first]|(~go|~get) out [first]|<is> [first] [one] out|<is> first to (go out|finish)
        |~win [hand|it|that one|this one]|~take hand|~finish first|(~finish|~end) hand|<is> winner [of hand]
        |(~play|~lay|~put down|~lay down|~drop|~dump) (<his> last (cards|one)|last cards|all <his> cards)
        |~get (rid|shot) of (all [of] [<his>] cards|<his> [last] cards|<his> last one|everything|lot)
        |(~empty|~clear) <his> hand|(~run|<is>) out of cards [first]|(~have|~get) no [more] cards [left]""",
    "cards": "N [cards] [left|remaining] [over|in [<his>] hand|at end]",
    "holds": """~have [left]|~get|~hold|[<is>] [still] (on|with|holding)|still (~have|~hold)|'s
        |[<is>|~get] (stuck|left|caught) (with|holding)|(~end|~finish) [up] (with|on)""",
    "numbers": "N [[and] <numbers>]",
    "each": "each|apiece|all hand",
    "rest": "everyone else|[all] (others|other (2|3|4|5|6|7|8))|rest [of (us|table|them)]|everyone",
    "chips": "N [chips]|single chips",
    "some": "<chips>|(some|few) [chips]|chips",
    "more": """(N (more|extra|additional|new)|(another|extra|further) N) [chips]|[some|few] more [chips]
        |(another|new|fresh) (stack|pot) [of <chips>]|(refill|top up|top-up|rebuy) [[of] <chips>]""",
    "from box": "(from|out of) box",
    "price": "[for|at|paying] <chips>|(for|with) [bid of] <chips>|[and] (paid|it cost [<him>]) <chips> [for it]",
    "from owner": "(from|off) OWNER",
    "bought": "~buy|~purchase|~win|~snap up",
    "took": "~take|~get|~have|~grab|~pick up|~go for|~take on|~snag|~nab|~go with",
    "swaps": "~swap|~switch|~trade|~exchange",
    "own hand": "[<his>] (hand|hands|cards)",
    "place": """[next|right] (after|behind|following) AFTER|[on|to] left of AFTER|(on|to) AFTER 's left
        |next to AFTER on <his> left|[right] before BEFORE|[on|to] right of BEFORE|(on|to) BEFORE 's right
        |[in] between AFTER and BEFORE""",
    "sits": "[and] ([will sit|~sit|is|~go|~come|~take seat] [down] <place>|follows AFTER)",
    "seated": "[<sits>] [(with|starting with|and (gets|takes)) <chips>] [<sits>] [[so] (deal|count) <him> in|add <him>]",
    "game": "us|in|game|table|in game|at table|in on game|in with us",
    "arrives": "<is> here|~arrive|~come [over|in]|~show up|~turn up|~walk in|~get here",
    "joins": "~join [<game>]|~sit in|~sit down [to play]|<is> playing|(~want|would like) (in|to (join|play)) [<game>]",
    "leaves": """(~leave|~quit|~retire|~depart) [us|game|table] [early]|(~go|~head|<is>) [off|up] (home|to bed)
        |(~head|~take) (off|out)|<is> (off|gone)|(~drop|~bow|~cash|~tap) out|~turn in|~call it (night|quits|day)
        |(~sit [this one|this hand] out [this one]|~take break|~step (out|away)) [for (bit|while)]
        |(has|have|had|needs|~get) to (go|leave|head off|head out) [home|to bed]|~stop playing
        |<is> ((done|finished|out) <for night>|done playing|out of game)""",
    "redeal": """[<we>] (~deal (again|over)|redealing|~reshuffle|~start ([this] hand|it) (over|again))
        |~throw ((it|[this] hand|cards) in|in [this] hand)""",
    "undo": "undo|scratch|cancel|delete|ignore|disregard|forget|remove|reverse|scrap|strike|erase|take back",
    "weary": "<is> (tired|sleepy|worn out|exhausted|knackered|bored|shattered)|~have enough",
    "broke": "(<is>|~run) (out of|low on|short of|short on) chips|<is> (broke|bust|skint|cleaned out|running low|low)",
    "amount": "MONEY|N (dollars|cents|quarter|dime|nickel)|quarter",
    "sum": "[<his>] (<amount>|<chips>) [of it|in cash|cash]|<his> (money|share|debt)|money|cash|back|off",
    "pays": "~pay [back]|~give|~hand|~repay|~venmo|~send|~transfer|~zelle|~paypal",
    "squares": """(~pay|~settle|~square) up|<is> [all] (paid|settled|squared) up|<is> [all] square
        |~pay (in full|lot|everything|it all|<his> (debt|debts))""",
    "fine": "fine|penalty|forfeit",
    "all others": "everyone [else]|(each|every) [other] player|each of us|[each of] others|us all|all of us",
    "fined to": "OTHER|<all others>|all|<pot>",
    "offended": """~cheat|~renege|~misplay|~lead (wrong|high|too high)|(~hold back|~hide) [N] cards|~hold back
        |~hold N cards back|(~play|~lead) (out of turn|wrong (cards|suit))""",
    "offence": "as <fine>|for (<offended>|[wrong|bad] lead|that)",
    "becomes": """<is>|to|at|(~go|<is>) (up|down) to|(up|down) to|will be|should be
        |[<is>] (~change|~raise|~set|~increase) to""",
    "change": "[let 's|we [are]] (~set|~make|~change|~raise|~bump|~up|~lower|~put|~drop|~increase|~double) [up]",
    "that": """that|it|this|that (one|line|entry)|last
        |[that|my] (last|previous) (one|line|entry|thing|bit) [entered|typed]""",
    "for night": "for night|for day",
    "we": "we [are] [all]|we will|let 's|time to|everyone 's|rest of us are|that 's it we are",
    "bad deal": """[NAME] (misdealt|~deal [it] wrong|~deal wrong number [of cards]|~drop (pack|deck|cards)
            |(~mess|~screw|~muck) up deal|~botch deal|~make mess of deal)
        |[N] cards [~get|<is>] (flipped|exposed|turned|seen|showing|dropped|missing|stuck together|on floor)
            [over|up] [(on|in|during) deal|while dealing]
        |(bad|wrong) deal|deal (~go|<is>) wrong|wrong number of cards""",
    "scores": "[final|current] (score|scores|standings|totals|tally|leaderboard|scoreboard|results)",
    "show": "[can we see|let 's see|(show|read) [me|us|out]|(tell|give) (me|us)|gimme|list|what <is>]",
}

# Said around an entry, and no part of it.
ASIDES = """
ok|oh|ooh|ah|aha|um|uh|erm|er|hmm|hey|so|and|then|well|right|yes|yep|yup|yeah|yay|wow|whoa|boom|bam|woo|woohoo
hooray|hurray|lol|lmao|haha|ha|omg|nice|great|good|cool|sweet|ugh|aw|aww|argh|darn|damn|dang|shoot|phew|ouch|blimey
thanks|thank you|cheers|folks|guys|all|everyone|anyway|next|look|there|btw|nvm|rn|fyi|note|update|sure|gosh|geez
again|too|as well|at last|instead|after all|after that|right after|for sure|of course|at long last|in end|as usual
[in|for] this (time|one|hand)|from on|from here [on]|going forward|[for] night|so far|at moment|at present|yet again
well (done|played) [NAME]|good (for|on) (NAME|<him>)|nice one [NAME]|how nice|jolly good|bless <him>|oh my [goodness]
(hang|hold) (on|about)|by way|look at that|we|to (add|enter|type|put|log) (it|that) [in]|in fact|fix|edit|my bad
that was (quick|fast)|(jammy|lucky) (thing|sod|duck|devil)|what luck|there we go|here we go|good game|there you go
"""
# Which hand, where it is not the one being played.
WHEN = {
    "last": "[back] [in|on|for|from|during|at end of] [that] (last|previous) (hand|deal)|1 hand (ago|back)|hand ago",
    "before last": "[in|on|for|from] hand before last",
    "ago": "N (hands|rounds) (ago|back)",
    "number": "[back] [in|on|for|from|to|during|at end of] (hand [number] N|ORDINAL (hand|deal)|opening hand)",
    "next": "[from|for|starting|in|on] next (hand|deal)",
    "after this": "after this (hand|one|deal)|at end of this hand|when this hand <is> (over|done)",
}

# What happened in a hand. These become claim, settle and the rest, or for an earlier hand one fix.
OF_A_HAND = {
    "claim": """
        <who> <won> <pots> [<collects>] [<collects>]
        <who> <won> <pots> with <poker hand>
        NAME 's <poker hand> <won> <pots>
        NAME [with|for|on|'s] <pots>
        [there (goes|'s)|that 's] <pots> [[~go] to|for|by|from|<is>|~belong to|~fall to] NAME [<collects>]
        <pots> [that] <is> NAME 's [[with] <poker hand>]
        <pots> [<is>|~get] (won|played|taken|claimed|collected|hit) [by NAME]
        (<pots> (~come (up|out)|<is> (down|out|gone))|there goes <pots>) [and] NAME <won> it [<collects>]
        <pots> (should|ought to) (be|have been|have gone to|go to) NAME ['s]
        (it|that) <is> NAME (who|that) <won> <pots>
        (it|that) <is> NAME ('s|with|on) <pots>
        (~give|credit|award|pay) NAME [with|for] <pots>
        (~give|credit|award) <pots> to NAME
        (put|mark) NAME down for <pots>
        NAME <won> (pot|1 of pots)
        <names> (~split|~share|~chop|~tie [for|on|at]|<won>) <pots> [[and] (split|share) it]
        <pots> [<is>] (split|shared|tied|tie) [between|by] <names>
        NAME (~have|~get) best <pot>
        best <pot> (<is>|~go to) NAME ['s]
    """,
    "out": """
        <who> <out>
        hand ([<is>] won by|~go to) NAME
        (it|that) <is> NAME [who|that] <out>
        [that <is>] (hand [<is>] (over|done|finished)|end of hand)|that <is> hand
    """,
    "out with": """
        NAME <out> (on|with|by playing|playing) <pots> [<collects>]
        NAME <won> <pots> ((on|with|as) <his> last cards|to go out)
    """,
    # Alone, this could mean that they have gone home.
    "done": "NAME (<is> [all] (done|finished)|~finish)",
    "left": """
        [~leave] NAME [<holds>] <cards>
        <names> [each] [<holds>] <cards> [<each>]
        <cards> [<each>] for NAME [and <names>]
        NAME 's (count|cards) (<is>|should be) N
        NAME should (have|be) [had] <cards>
    """,
    "rest left": "<rest> [<holds>] <cards> [<each>]|<cards> [<each>] for <rest>",
    "in seat order": "(cards [left|remaining]|left [in hand]|counts|remaining|others) [<is>|have] [<numbers>]",
    "auction": """
        <who> <bought> widow [<from owner>] [<price>] [<from owner>]
        <who> <took> widow [<from owner>] <price> [<from owner>]
        NAME <took> widow <from owner>
        NAME (~pay|~give) [OWNER] <chips> [to OWNER] for widow
        NAME ~pay [OWNER] for widow
        NAME ~buy it <price>
        NAME ~bid <chips> [(for|on) widow] and (<took>|~win) (it|widow)
        NAME (~win (auction|bid|bidding)|<is> (high|highest|top) bidder|~outbid everyone) [for widow] [<price>]
        NAME widow <price>
        OWNER (~sell|~auction [off]) (widow|it) [to NAME] [<price>] [to NAME]
        OWNER ~sell NAME widow [<price>]
        [widow [<is>]] (sold|auctioned [off]) [to NAME] [<price>] [to NAME]
        widow [[~go|~sell] to|for|[<is>] bought by|<is>] NAME ['s] <price>
        widow (~go|~sell) <price> [to NAME]
        widow [<is>] bought [by NAME]
        (auction|sell) [widow] [to] NAME <price>
        it <is> NAME (who|that) <bought> widow [<price>]
    """,
    "swap": """
        [dealer] OWNER (<swaps>|~decide to swap) [<own hand>|out] [[for|with] widow]
        OWNER ~change <own hand> (for|with) widow
        OWNER (<took>|~keep) widow [for] (himself|herself)
        <swaps> [[for|with] widow]
        widow [<is>] (swapped|switched|exchanged) [by OWNER]
    """,
    # Its owner swaps, and anyone else has bought it.
    "took widow": """
        NAME <took> widow
        widow [~go] to NAME
    """,
    "keep": """
        OWNER (~keep|~stick with|~stay with|~play) <own hand>
        OWNER ((~pass on|~leave) widow [alone]|~stand pat|~stick)
        widow (~stay [put|dead|unsold|on table|where it is]|(<is>|~go) (dead|unsold)|unsold)
        everyone ~pass [on widow]
    """,
    "dealer": """
        NAME (~deal|<is> [new] dealer|to deal|will deal|should (deal|be dealing)|is doing dealing|~have deal)
        [it <is> [(meant|supposed) to be]] NAME 's (deal|turn to deal)
        [new] dealer (<is>|should be) NAME
        ([pass|give] deal|deal (~go|~pass|~move)) to NAME
        make NAME dealer|let NAME deal|(change|set) dealer to NAME
        it <is> NAME [who|that] ~deal
    """,
    "stake": "[stakes [<is>]] <chips> on <pot>",
    "bet": "<names> [each] (~bet|~put in) <chips> [<each>] [(on|in|for) <pot>]",
    "all bet": "(everyone|we all) ~bet <chips> [<each>] [(on|in|for) <pot>]",
}

# Anything else that is entered, by the command that it means.
COMMANDS_MEANT = {
    "leave NAME": """
        <names> [<weary> [and|so]] <leaves>
        (take|deal|count) <names> out [of game]
        (remove|drop) <names> [from (game|table)]
    """,
    "join NEW PLACE": """
        (NEW|someone [new]) [<arrives> [and]] (<joins>|~rejoin [<game>]) <seated>
        NEW (<is> in|(<is>|~come) back [in] [game|at table]|~take seat|~pull up chair) <seated>
        NEW <arrives> (to (play|join [us])|[so] (deal|count) <him> in|and will sit <place>) <seated>
        (deal|count|put|let) NEW [back] in <seated>
        (~add|join|welcome) [[new] player [called|named]] NEW [to (game|table)] [back] [in] <seated>
        [we have] new player [at table|joining|sitting down] [[<is>|called|named] NEW] <seated>
    """,
    "seat NAME PLACE": """
        NAME (~sit|(~move|~shift) [over|seats|hand|around]|<is>) [to sit] [to] <place>
        NAME ((~move|~change|~switch) (seats|chairs|places|seat|chair)|~move [over]) [<sits>]
        (seat|move|put|sit) NAME [to] <place>
    """,
    "rebuy NAME N": """
        NAME [<broke> [and|so]] (~need|~buy|~purchase|~want|would like) (<more>|<some>) [<from box>]
        NAME [<broke> [and|so]] (~take|~get|~draw|~grab|~add) (<more> [<from box>]|<some> <from box>)
        NAME [<broke> [and|so]] (~rebuy|~reload|~top up|~buy [back] in) [[for|with] (<chips>|<more>)]
        NAME <broke> [[so] (~give <him>|~top <him> up [with]) (<chips>|<more>) [<from box>]]
        <names> each (~need|~buy|~take|~get) (<more>|<chips> <from box>)
        <names> ((~need|~buy) <chips>|[~need|~buy|~take|~get] <more>) <each> [<from box>]
        give NAME (<more>|<chips>) [<from box>]
        (<more>|N chips) (for|to) NAME [<from box>]
        add N chips (for|to) NAME
        (top [up] NAME [up]|rebuy [for] NAME|NAME rebuy) [[with|for|of|by] <chips>]
    """,
    "rebuy NAME -N": "NAME (~return <some>|(~put|~give|~hand) (back <some>|<some> back)) (to|in|into) box",
    "lend NAME OTHER N": """
        NAME (~lend|~loan|~spot|~float|~sub|~front) OTHER [<some>|<more>]
        NAME (~lend|~loan) <some> [to OTHER]
        NAME ~give OTHER (<chips> as loan|loan [of <chips>])
        OTHER [<broke> [and|so]] ~borrow [<some>|<more>] [(from|off) NAME]
        OTHER ~get <chips> (from|off) NAME as loan
        loan [of] <chips> from NAME to OTHER
    """,
    "penalty NAME TO N": """
        (NAME [<is>|~get] (fined|docked|penalized|penalised)|(fine|dock|penalize|penalise) NAME) [<offence>]
            [<chips>] [<each>] [[paid|payable] to <fined to>] [<offence>]
        NAME <offended> [and|so] (~pay|~owe) (<fined to> [<chips>]|<chips> [<each>] [to <fined to>]) [<each>]
        NAME (~pay|~give|~owe) <fined to> [<chips>] [<each>] (<offence>|<fine> [of <chips>] [<offence>])
        NAME (~pay|~give|~owe|~put) <chips> [<each>] (to|in|into|on) <fined to> <offence>
        NAME (~pay|~get|~owe|has to pay) (<chips> <fine>|<fine> [of <chips>]) [(to|into|in) <fined to>] [<offence>]
        NAME (~pay|~owe) (<all others> <chips> [<each>]|<chips> [<each>] to <all others>)
        [<chips>] <fine> (for|on) NAME [<chips>] [to <fined to>] [<offence>]
    """,
    "paid NAME OTHER AMOUNT": """
        NAME <pays> <others> [<sum>] [in full|back|lot]
        NAME <pays> <sum> to OTHER
        NAME (<squares>|~settle) with <others>
        NAME ~pay <sum>
        OTHER (~get|~receive|~have) <sum> (from|off) NAME
        OTHER (<is>|~get) paid [<sum>] by NAME
        NAME 's debt to OTHER <is> (paid|settled) [in full]
    """,
    "paid NAME DUE": "NAME (<squares> [with everyone]|~pay [everyone [back|off]])",
    "paid --all": """
        everyone (<squares>|~pay|<is> [all] (paid|settled))
        [we are|we] all (paid|settled|square|squared) [up]
    """,
    "set ante=N": """
        [<change>] ante [<becomes>] <chips> [<each>|on each [cards|pot]]
        [we are] anteing <chips> [<each>]
    """,
    "set dealer-ante=N": """
        [<change>] dealer ['s] ante [<becomes>] <chips>
        dealer [should] (~ante|~put in) <chips> [on each]
    """,
    "set per-card=N": """
        [it <is>|<change> it] <chips> (per|for each|1) cards [left]
        cards [left] (~cost|<is> worth) <chips> [<each>]
    """,
    "set chip-value=AMOUNT": """
        [<change>] [each|1] chips [value] [<becomes>] [worth] <amount> [<each>]
        [it <is>|[we are] playing for|<change> it] <amount> (per|1|for each) chips
    """,
    "set chips=N": """
        [<change>] starting (chips|stack|stacks) [<becomes>] <chips>
        <change> (chips|stack|stacks) [to] <chips>
        (everyone|we [all|each]) (~start|~begin) [off|out] with <chips> [<each>]
    """,
    "rename NAME NEW": """
        (rename NAME (to|as)|change NAME 's name to) NEW
        NAME 's name (<is>|should be) NEW
        NAME (<is>|should be|wants to be) (called|spelled|spelt) NEW
    """,
    "count NAME=N": "NAME (has|~count) N chips",
    "misdeal": """
        [<bad deal> [so]] ([(it|that) <is>|we have|we need|~call] misdeal [it|hand]|<redeal>) [<bad deal>]
        [NAME] misdealt|bad deal
    """,
    "undo": """
        [[that <is>] wrong [one|name|person|player|cards]] (take <that> back|<undo> <that>|undo|go back [1])
    """,
    "redo": "redo <that>|put <that> back",
    "end": """
        (that <is> (it|all|us)|[<we>|were] (done|finished|stopping|quitting|stop|leave it there)) <for night>
        <we> (done [playing]|finished|stopping|quitting|stop|finish|~pack (up|it in)) [here|there]
        [<we>] (~call it (night|day|quits)|~wrap [it] up|(add|total|tot|tally) [it|everything] [all] up [and finish])
        [<we>] (~end|finish|close|stop|wrap up) [of] (game|night|session)
        [that <is> it] (game|night) [<is>] (over|done|finished)|cash everyone out
    """,
}

# A line with a denial enters nothing, but one of these shows what to type.
DENIED = {
    "aside": "no|nope|nah|not (NAME ['s]|N|<pot>)",
    "keep": """
        nobody (~want|wants|~buy|~take|~bid [on|for]) widow|nobody ~bid
        no (bids|bid|sale|takers|swap) [(on|for) widow]|widow [<is>] not (sold|taken)
    """,
    "nobody won": "nobody <won> <pots>",
}
# These only say what the entry had before.
INSTEAD = "(instead of|rather than) (NAME|N)|same price"

# Questions about how things stand.
STANDING = {
    "winning": """
        who (<is> (winning|ahead|leading|up|in lead|in front|on top|first|in first [place]|winner|champ|champion)
            |~win [night|game|overall]|(~have|~get) most [chips|money]|~come (out on top|first|out ahead)) [right]
    """,
    "losing": "who (<is> (losing|behind|last|down [most]|in last [place])|lost [most]|~have (fewest|least) [chips])",
    "scores": """
        <show> <scores> [check|update]
        (how|where) (<is>|do|does) (we|everyone|things) [all] (doing|stand|at)
    """,
    "score": """
        how (<is>|did) NAME (doing|do|getting on|finish [up]|end up)
        <show> NAME 's (score|total|net)|<show> score (for|of) NAME
        <is> NAME (up|down|winning|losing|ahead|behind) [or (up|down|losing|behind)]
        how (much|far|many) (<is>|has|did) NAME (up|down|ahead|behind|won|lost|win|lose) [by]
        where (<is>|does) NAME [stand|at]
    """,
    "stack": """
        how many chips (does|should|has|did|ought) NAME [to] (have|got) [left] [in front of (him|her)]
        how many chips NAME (has|got)
        <show> NAME 's (stack|pot|chips [count]) [(meant|supposed) to be]
    """,
    "dealer": """
        (whose|who 's) (deal|turn to deal|turn is it to deal) [is (it|this)] [next]
        who (~deal|<is> [next] dealer|<is> (supposed|meant) to (deal|be dealing)) [next]
    """,
    "out": "who (~go out|~win|<is> out)",
    "hand": "(what|which) hand (is (it|this)|are we (on|in|up to))|how many (hands|rounds) have we played",
    "pots": """
        (what|how much|how many chips) [<is>|should be] [sitting|left|riding] (in|on) (<pots>|pots|pot|each pot|board|table)
        how (big|much) <is> (<pots>|pots|pot) [worth]|what <is> (<pots>|pots) (worth|at|up to)
        (which|what) (pot|pots) <is> (biggest|fattest|largest|left)|what <is> biggest pot
        <show> pots
    """,
    "won": """
        who (got|had|won|took|played|claimed|(has|'s) (won|taken|played)) <pots>
        (did|has) (NAME|anyone|anybody|someone) (<won>|get|have) <pots> [yet]
    """,
    "owes": """
        (what|how much|who) (does|did|'s|is) NAME [still] (owe|owed|get|getting|pay|paying|(have|need|supposed) to pay) [OTHER|everyone]
        does NAME [still] owe [OTHER] [anything|money]
        who [still] (owes|pays) NAME
        <show> NAME 's [outstanding] (balance|debt)|what <is> damage for NAME
        (has|did) NAME (paid|pay) [OTHER|up] [yet]
    """,
    "debts": """
        who [still] (owes|pays|has to pay|needs to pay) (who [what]|what [to who]|money|anything)|who [still] owes
        [does] (anyone|anybody) [still] owe [anything|money]
        what (does everyone|do we [all]) owe|what <is> [still] owed
        <show> (payments|debts) [due]
    """,
}
