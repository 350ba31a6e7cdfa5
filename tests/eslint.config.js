"use strict";

// In the product's scripts, it is tsc that tells whether a name is defined.
module.exports = [
  { ignores: ["tests/frozen/*/typescript/"] },
  require("@eslint/js").configs.recommended,
  { files: ["compiler/page/web/*.js"], languageOptions: { sourceType: "script" }, rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] } },
  { files: ["compiler/runtime/**/*.mjs", "samples/**/*.mjs", "tests/frozen/*/*.mjs"], rules: { "no-undef": "off" } },
  { files: ["tests/*.js"], languageOptions: { sourceType: "commonjs" } },
];
