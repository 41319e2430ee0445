import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["public/vendor/", "test-results/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "max-lines": ["error", 400],
    },
  },
  {
    files: ["public/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-console": "error",
      "no-eval": "error",
      "no-restricted-syntax": [
        "error",
        {
          selector:
            ":matches(Identifier[name=/(inner|outer|adjacent)html/i], TemplateElement[value.raw=/innerhtml/i])",
          message: "Players' text stays text: build nodes, never markup.",
        },
      ],
    },
  },
  { ignores: ["public/**"], languageOptions: { globals: globals.node } },
  // Functions passed to page.evaluate run in the browser.
  { files: ["tests/**"], languageOptions: { globals: globals.browser } },
];
