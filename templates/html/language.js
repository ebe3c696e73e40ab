// The pages of a release pass the chosen language on in their addresses. All else works without this script.
const choice = document.querySelector(".switch").elements.language;
const passOn = () => {
  for (const link of document.querySelectorAll("a[data-page]")) link.search = `lang=${choice.value}`;
};
choice.value = new URLSearchParams(location.search).get("lang") ?? choice.value;
addEventListener("pageshow", passOn);
addEventListener("change", () => {
  passOn();
  history.replaceState(null, "", `?lang=${choice.value}${location.hash}`);
});
