/** Add a style sheet to the document, unless another figure has added the same one. @param {string} text */
export function addStyle(text) {
  if ([...document.querySelectorAll("style[data-lsr]")].some((sheet) => sheet.textContent === text)) return;
  const sheet = Object.assign(document.createElement("style"), { textContent: text });
  sheet.dataset.lsr = "";
  document.head.append(sheet);
}
