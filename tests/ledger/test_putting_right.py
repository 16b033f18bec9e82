"""Corrections that meet other entries: where they go, what stays, and where a refusal points."""

from tests.support.nights import enter, nets, night, status


def test_someone_who_joined_in_mid_hand_turns_out_to_have_dealt_it():
    ledger = night("new Ann Ben Cy\nsettle 0 1 2\nclaim ah ann\njoin Di --now\nsettle 0 1 2 3")
    enter(ledger, "fix 2 dealer=di")
    assert (nets(ledger), status(ledger)["dealer"]) == ([6, -10, -12, -11], "Ann")
