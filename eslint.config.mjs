import js from "@eslint/js";
import stylistic from "@stylistic/eslint-plugin";
import jsdoc from "eslint-plugin-jsdoc";
import globals from "globals";

const foundry = ["foundry", "game", "canvas", "ui", "Hooks", "CONFIG", "CONST", "ChatMessage", "Roll", "PIXI"];

export default [
  { ignores: [".venv/"] },
  js.configs.recommended,
  stylistic.configs.customize({ quotes: "double", semi: true, commaDangle: "never", braceStyle: "1tbs" }),
  {
    languageOptions: {
      globals: { ...globals.browser, ...Object.fromEntries(foundry.map(name => [name, "readonly"])) }
    },
    rules: { "@stylistic/max-len": ["error", 120], "eqeqeq": "error", "prefer-const": "error" }
  },
  {
    files: ["foundry-module/**/*.mjs", "testkit/standin/**/*.mjs"],
    plugins: { jsdoc },
    rules: { "jsdoc/check-param-names": "error", "jsdoc/valid-types": "error" }
  },
  {
    // A base class names the arguments that its subclasses get.
    files: ["testkit/standin/page/application.mjs"],
    rules: { "no-unused-vars": ["error", { argsIgnorePattern: "^_" }] }
  }
];
