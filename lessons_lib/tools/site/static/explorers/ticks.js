// Tick an explorer's tasks, and remember them. Each frame says which tasks it does.
import * as store from "../answers/store.js";
import { TaskList } from "../tasks.js";

export class Ticks {
  constructor(list) {
    this.tasks = new TaskList(list);
    const copies = list.closest(".lesson-explorer").querySelectorAll(".lesson-task-ahead > *");
    this.tasks.onChoose = (place) => {
      for (const [i, copy] of copies.entries()) copy.toggleAttribute("data-current", i === place);
    };
    store.follow(() => {
      this.tasks.showDone(isDone);
      for (const [i, copy] of copies.entries()) {
        copy.toggleAttribute("data-done", isDone(this.tasks.tasks[i].dataset.task));
      }
    });
  }

  /** The next frame may take a while to come. */
  leave() {
    this.tasks.whenAtRest(undefined);
  }

  arriveAt({ tasks: slugs }) {
    if (!slugs.length) return;
    this.tasks.whenAtRest(() => {
      this.tasks.explain(slugs);
      for (const slug of slugs) if (!isDone(slug)) store.update(slug, { isDone: true });
    });
  }
}

function isDone(slug) {
  return Boolean(store.read(slug).isDone);
}
