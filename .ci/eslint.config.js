// Names and types are left to tsc, which knows the browser's.
const rules = [
  "array-callback-return",
  "consistent-return",
  "eqeqeq",
  "no-constant-condition",
  "no-dupe-keys",
  "no-empty",
  "no-eval",
  "no-fallthrough",
  "no-implied-eval",
  "no-self-compare",
  "no-shadow",
  "no-unreachable",
  "no-unused-vars",
  "no-useless-assignment",
  "no-useless-escape",
  "no-var",
  "prefer-const",
];

module.exports = [
  {
    languageOptions: { ecmaVersion: 2022, sourceType: "script" },
    rules: Object.fromEntries(rules.map((rule) => [rule, "error"])),
  },
];
