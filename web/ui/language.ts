/** uPlot throws as it loads if the language is no BCP 47 tag. WebKit on Linux may give "C". */
try {
  Intl.getCanonicalLocales(navigator.language);
} catch {
  Object.defineProperty(navigator, "language", { value: "en" });
}
