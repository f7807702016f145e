import js from "@eslint/js";
import typescript from "typescript-eslint";

export default typescript.config({
  files: ["**/*.ts"],
  extends: [js.configs.recommended, typescript.configs.strictTypeChecked],
  languageOptions: { parserOptions: { projectService: true } },
  rules: {
    "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    // Node's test runner awaits its own tests.
    "@typescript-eslint/no-floating-promises": [
      "error",
      {
        allowForKnownSafeCalls: [
          { from: "package", package: "node:test", name: ["test", "describe"] },
        ],
      },
    ],
  },
});
