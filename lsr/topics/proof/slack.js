// The three theorems' charts, under the map in small.
import { strip } from "./outline.js";

export default function slack(board) {
  strip(board, () => undefined);
}
