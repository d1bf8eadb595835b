// Moving through a list of proposals with the keyboard, and deciding several at once.
const all = (selector) => [...document.querySelectorAll(selector)];
const picked = () => all(".item [name=chosen]:checked");
const current = () => document.activeElement.closest(".item");

function move(step) {
  const items = all(".item");
  const next = current() ? items[items.indexOf(current()) + step] : items[0];
  next?.querySelector(".title").focus();
}

function showPicked() {
  const count = picked().length;
  const everything = document.querySelector("[data-picks-all]");
  everything.checked = count === all(".item [name=chosen]").length;
  everything.indeterminate = count > 0 && !everything.checked;
  document.querySelector("[data-picked]").textContent = count ? `${count} selected` : "Select all";
  document.querySelector("[data-needs-pick]").hidden = !count;
}

function confirmDecision(decision) {
  const dialog = document.getElementById("confirm");
  const own = current()?.querySelector("[name=chosen]");
  if (!picked().length && own) {
    own.click();
    dialog.addEventListener("close", () => own.click(), { once: true });
  }
  const items = picked().map((box) => box.closest(".item"));
  if (!items.length) return;
  const verb = decision === "approve" ? "Approve" : "Reject";
  dialog.querySelector("h2").textContent = `${verb} ${items.length === 1 ? "this proposal" : `${items.length} proposals`}?`;
  Object.assign(dialog.querySelector("[name=decision]"), { value: decision, textContent: verb });
  dialog.querySelector("ul").replaceChildren(...items.map(summaryOf));
  dialog.showModal();
}

function summaryOf(item) {
  const line = document.createElement("li");
  line.append(item.querySelector(".title").textContent, ...[...item.querySelectorAll(".badge")].map((badge) => badge.cloneNode(true)));
  return line;
}

const keys = {
  j: () => move(1),
  k: () => move(-1),
  x: () => current()?.querySelector("[name=chosen]")?.click(),
  a: () => confirmDecision("approve"),
  r: () => confirmDecision("reject"),
};

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && event.target.matches("[type=search]")) event.target.blur();
  const arrow = current() && { ArrowDown: "j", ArrowUp: "k" }[event.key];
  const act = isShortcut(event) && keys[arrow || event.key];
  if (!act) return;
  event.preventDefault();
  act();
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-picks-all]")) all(".item [name=chosen]").forEach((box) => (box.checked = target.checked));
  if (target.matches("[data-picks-all], [name=chosen]")) showPicked();
});

document.addEventListener("click", ({ target }) => target.dataset.decides && confirmDecision(target.dataset.decides));
