// The control that takes a visitor's file, by a click or a drop, and has the server forget it.
import { element, setText } from "./dom.js";

/**
 * @param {Py.Control} item
 * @param {(changes: Py.Ask["changes"]) => void} set
 * @param {Pick<Host, "upload" | "forgetUploads">} [host]
 * @returns {[Node[], (state: Py.Control) => void]}
 */
export function fileControl({ name, label, sets = {}, most_bytes: most = 0 }, set, host) {
  const { upload, forgetUploads } = host ?? {};
  if (!upload || !forgetUploads) return [[], () => {}];
  const status = element("small", { role: "status" });
  const send = async () => {
    const [file] = input.files ?? [];
    if (!file) return;
    setText(status, "Sending…");
    input.disabled = true;
    try {
      if (file.size > most) throw new Error(`It is larger than ${most / 2 ** 20} MB, which is the limit.`);
      set({ ...sets, [name]: await upload(file) });
      setText(status, "");
    } catch (error) {
      setText(status, `${file.name} was not taken. ${error instanceof Error ? error.message : error}`);
    }
    [input.value, input.disabled] = ["", false]; // so that the same file can be chosen again
  };
  const forget = () =>
    forgetUploads().then(
      () => set(Object.fromEntries([name, ...Object.keys(sets)].map((each) => [each, null]))),
      () => setText(status, "The server does not answer. Try again."),
    );
  const input = element("input", { type: "file", change: send });
  const button = element("button", { class: "quiet", click: forget }, "Forget my files");
  return [[element("label", {}, label, input), status, button], ({ value }) => (button.hidden = !value)];
}
