import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "prefer-const": "error" } },
  { files: ["*/src/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["*/src/test/js/*.js", "**/bench/*.js"], languageOptions: { globals: globals.node } },
];
