// Asking before an operator's action, and saying why one has failed.

import { ApiError } from "../../lib/errors.js";
import { openDialog } from "../shell/ui/dialogs.js";
import { h, toast } from "../shell/ui/dom.js";
import { errorInWords } from "../shell/ui/failure.js";
import { TaskRunner, WordedError } from "../shell/ui/task-runner.js";
import { button, form, row } from "../shell/ui/widgets.js";
import { labelled, submitButton } from "./parts.js";

const LONGEST_REASON = 200;

/**
 * @typedef {object} Action
 * @property {string} title
 * @property {Child[]} content What will happen, and any fields.
 * @property {string} yes
 * @property {boolean} [danger]
 * @property {() => Promise<string | undefined>} act Gives the news to show once it is done.
 */

/**
 * The dialog stays open after a failure, so nothing has to be typed again.
 * @param {string} label
 * @param {() => Action} describe
 * @param {() => unknown} [reload] Follows a failure too, which may mean that another operator was quicker.
 */
export function actionButton(label, describe, reload = () => {}) {
  return button(label, () => ask(describe(), reload));
}

/**
 * @param {Action} action
 * @param {() => unknown} reload
 */
function ask({ title, content, yes, danger, act }, reload) {
  const runner = new TaskRunner();
  async function submit() {
    try {
      const news = await act();
      dialog.close();
      if (news) toast(news);
    } catch (error) {
      const failure = worded(error);
      if (dialog.open) throw failure;
      toast(`${title}: ${failure.message}`);
    } finally {
      reload();
    }
  }
  const cancel = button("Cancel", () => dialog.close());
  const buttons = row(submitButton(yes, danger ? "danger" : "primary"), cancel);
  const fields = form({ submit: () => runner.run(submit) }, ...content, runner.problem, buttons);
  const dialog = openDialog(title, fields, { backdropCloses: false });
  dialog.classList.add("operator");
  (fields.querySelector("input") ?? cancel).focus();
}

/**
 * The shell's words for a refusal speak to a player, of a game. The server's own suit an operator better.
 * @param {unknown} error
 */
export function worded(error) {
  if (error instanceof WordedError) return error;
  if (!(error instanceof ApiError)) throw error;
  if (!error.passing) return new WordedError(`The server refused that: ${error.message}`);
  const doubt = error.maybeApplied ? " If the request arrived, the audit log shows it." : "";
  return new WordedError(errorInWords(error) + doubt);
}

/** @param {{required: boolean}} options */
export function reasonField({ required }) {
  // The pattern keeps mere spaces from passing for a reason.
  const input = h("input", { required, pattern: required && ".*\\S.*", maxlength: LONGEST_REASON });
  return {
    element: labelled(required ? "Reason" : "Reason (optional)", input, "It goes into the audit log."),
    value: () => input.value.trim(),
    /** For a body in which the reason may be left out. */
    optional: () => ({ reason: input.value.trim() || undefined }),
  };
}

/** @param {...Child} children */
export function sentence(...children) {
  return h("p", {}, ...children);
}
