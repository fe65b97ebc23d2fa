import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv", "build", "dist", "resources/phone/preact.js"] },
  {
    files: ["resources/phone/*.js"],
    ...js.configs.recommended,
    languageOptions: { globals: globals.browser },
  },
];
