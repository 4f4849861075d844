// Keeps a marker's entries in the browser, and saves them as the file for --marks.
const form = document.querySelector("form");
const answers = [...form.querySelectorAll("[data-answer]")].map((article) => ({
  code: article.dataset.answer,
  question: article.closest("[data-question]").dataset.question,
  fields: [article.querySelector(".entry input"), article.querySelector(".entry textarea")],
}));
let canRemember = true;
let isSaved = true;

const typed = (answer) => answer.fields.map((field) => field.value);
const recorded = (answer) => answer.fields.map((field) => field.defaultValue);
// An entry is dropped once a newer page shows another mark for that answer.
const storageKey = (answer) => JSON.stringify([answer.code, ...recorded(answer)]);

function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    canRemember = false;
  }
}

function showProgress() {
  const marked = answers.filter((answer) => answer.fields[0].value !== "").length;
  const warning = canRemember ? "" : " This browser will forget them, so save before you leave.";
  form.querySelector("footer output").value = `${marked} of ${answers.length} marked.${warning}`;
}

function csvCell(text) {
  const guarded = /^\s*[-+=@']/.test(text) ? `'${text}` : text; // or it would be a formula
  return `"${guarded.replaceAll('"', '""')}"`;
}

function save() {
  if (!form.reportValidity()) return;
  const rows = answers.map((x) => [x.code, x.question, ...typed(x), form.dataset.marker]);
  const header = ["answer", "question", "points", "comment", "marker"];
  const lines = [header.join(), ...rows.map((row) => row.map(csvCell).join())];
  const file = new Blob([`\ufeff${lines.join("\r\n")}\r\n`], { type: "text/csv" });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = form.dataset.file;
  link.click();
  isSaved = true;
}

for (const answer of answers) {
  withStorage((storage) => {
    const kept = JSON.parse(storage.getItem(storageKey(answer))) ?? [];
    kept.forEach((value, n) => (answer.fields[n].value = value));
  });
  for (const field of answer.fields) {
    field.addEventListener("input", () => {
      isSaved = false;
      withStorage((storage) => storage.setItem(storageKey(answer), JSON.stringify(typed(answer))));
      showProgress();
    });
  }
  // Scrolling past a field that has the focus would change its points.
  answer.fields[0].addEventListener("wheel", (event) => event.target.blur(), { passive: true });
}
form.addEventListener("submit", (event) => event.preventDefault());
form.querySelector("footer button").addEventListener("click", save);
addEventListener("beforeunload", (event) => isSaved || canRemember || event.preventDefault());
showProgress();
