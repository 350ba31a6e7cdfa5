"use strict";

// The report's scripts share one scope, so it is tsc that tells whether a name is defined.
module.exports = [
  require("@eslint/js").configs.recommended,
  { files: ["compiler/page/web/*.js"], languageOptions: { sourceType: "script" }, rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] } },
  { files: ["tests/*.js"], languageOptions: { sourceType: "commonjs" } },
];
