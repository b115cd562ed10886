import { signal } from "@preact/signals";
import { messageOf } from "../ui/notices";

type Task = (signal: AbortSignal) => Promise<void>;

/** A request that is younger than this may finish, or a steady drag would never see an answer. */
const graceMs = 120;

/** Runs one task at a time. A newer one takes the place of any that waits, and stops the one that runs. */
export class Latest {
  readonly busy = signal(false);
  readonly error = signal("");
  #running: { controller: AbortController; since: number } | null = null;
  #waiting: Task | null = null;
  #timer = 0;

  ask(task: Task) {
    clearTimeout(this.#timer);
    this.#waiting = task;
    this.busy.value = true;
    if (this.#running) {
      const { controller, since } = this.#running;
      this.#timer = window.setTimeout(() => controller.abort(), since + graceMs - performance.now());
    } else {
      void this.#drain();
    }
  }

  /** Stops what runs now, and asks once nothing else has been asked for a while. */
  askWhenQuiet(task: Task, quietMs = 200) {
    this.cancel();
    this.busy.value = true;
    this.#timer = window.setTimeout(() => this.ask(task), quietMs);
  }

  cancel() {
    clearTimeout(this.#timer);
    this.#waiting = null;
    this.#running?.controller.abort();
    this.busy.value = false;
    this.error.value = "";
  }

  async #drain() {
    for (let task = this.#waiting; task; task = this.#waiting) {
      const controller = new AbortController();
      clearTimeout(this.#timer);
      this.#waiting = null;
      this.#running = { controller, since: performance.now() };
      const failure = await task(controller.signal).then(() => "", messageOf);
      if (!controller.signal.aborted) {
        this.error.value = failure;
        this.busy.value = this.#waiting !== null;
      }
    }
    this.#running = null;
  }
}
