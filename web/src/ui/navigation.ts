import { signal } from "@preact/signals";
import { stored } from "./stored";

export type ViewName = "paths" | "explore" | "mouse";

export const view = stored<ViewName>("view", "paths");

export type DialogName = "open" | "generate" | "save" | "resize" | "keys";

export const dialog = signal<DialogName | null>(null);

export function closeDialog() {
  dialog.value = null;
}
