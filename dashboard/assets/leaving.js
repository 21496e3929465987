// A field is saved as it is left. Ask before a reload takes away text that is not saved yet.
if (!window.inktraceGuardsFields) {
  window.inktraceGuardsFields = true;
  let typedIn = null;
  addEventListener("input", ({ target }) => {
    if (target.closest?.('[class*="st-key-field-"]') && target.matches("textarea, [type=text]")) {
      typedIn = target;
    }
  });
  addEventListener("focusout", () => (typedIn = null));
  addEventListener("beforeunload", (event) => {
    if (typedIn?.isConnected || document.querySelector(".st-key-unsaved button")) {
      typedIn?.blur();
      event.preventDefault();
    }
  });
}
