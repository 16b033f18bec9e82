// For the room's one script. It imports nothing, so that `npx eslint` needs no package.json.
const browser = `AbortController Event EventSource Node SpeechSynthesisUtterance clearTimeout crypto document fetch
  history location matchMedia sessionStorage setTimeout speechSynthesis window`;
const rules = `array-callback-return consistent-return eqeqeq no-cond-assign no-const-assign no-dupe-else-if
  no-dupe-keys no-empty no-eval no-fallthrough no-func-assign no-implied-eval no-redeclare no-self-assign
  no-self-compare no-shadow no-undef no-unreachable no-unsafe-finally no-unsafe-negation no-unused-expressions
  no-useless-assignment no-var prefer-const use-isnan valid-typeof`;
const each = (names, value) => Object.fromEntries(names.split(/\s+/).map((name) => [name, value]));

export default [
  {
    files: ["michigan_cli/room/static/*.js"],
    // Old phones and televisions read nothing newer.
    languageOptions: { ecmaVersion: 2017, sourceType: "script", globals: each(browser, "readonly") },
    rules: { ...each(rules, "error"), "no-unused-vars": ["error", { caughtErrors: "none" }] },
  },
];
