// Small behaviours that pages ask for with data attributes, since the content security policy allows no inline script.
document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("click", async ({ target }) => {
  const opener = target.closest("[data-opens]");
  if (opener) document.getElementById(opener.dataset.opens).showModal();
  target.closest("[data-closes]")?.closest("dialog").close();
  const copier = target.closest("[data-copies]");
  if (copier) {
    await navigator.clipboard.writeText(document.getElementById(copier.dataset.copies).textContent);
    copier.textContent = "Copied";
  }
});

// A key presses the control that names it in data-key, or focuses it if it is a field or has data-focus-only.
document.addEventListener("keydown", (event) => {
  if (!isShortcut(event)) return;
  const control = document.querySelector(`[data-key="${CSS.escape(event.key)}"]:not(:disabled)`);
  if (!control) return;
  event.preventDefault();
  control.matches("input, textarea, [data-focus-only]") ? control.focus() : control.click();
});

function isShortcut(event) {
  const isTyping = event.target.matches("input:not([type=checkbox]), textarea, select");
  return !(isTyping || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]"));
}

// Leaving a form marked data-guards-edits asks first, once something was typed in it.
let hasUnsavedEdits = false;
document.addEventListener("input", ({ target }) => (hasUnsavedEdits ||= Boolean(target.closest("[data-guards-edits]"))));
document.addEventListener("submit", () => (hasUnsavedEdits = false));
addEventListener("beforeunload", (event) => hasUnsavedEdits && event.preventDefault());

// htmx leaves the page as it is when a request fails, which must not pass for an answer.
for (const failure of ["htmx:responseError", "htmx:sendError"]) {
  document.addEventListener(failure, () => (document.getElementById("unanswered").hidden = false));
}
document.addEventListener("htmx:afterSwap", () => (document.getElementById("unanswered").hidden = true));
