// The live scores, and the sounds of what happens to the player.

import { counted } from "../shell/format.js";
import { secondsLeft } from "../shell/timers.js";
import { announce, fillIfChanged, h, icon } from "../shell/ui/dom.js";
import { sound } from "../shell/ui/sound.js";
import { LEVELS, seatMark } from "./labels.js";
import { isStillIn } from "./stakes.js";

/**
 * @typedef {Partial<Record<BonusKind, string>>} BonusNames
 * @typedef {{symbol: string, text: string, seconds?: number}} Status What shows under a player's score.
 * @typedef {{seat: number, name: string, bot: RoomBot | null, score: number, isYou: boolean, status: Status | null}} ScoreRow
 */

/**
 * @param {Room} room
 * @param {{goal?: number, bonusNames?: BonusNames}} game `goal` is the score that wins.
 */
export function scores(room, { goal, bonusNames = {} }) {
  const element = h("ul", { class: "scores", "aria-label": "Scores" });
  let before = room.me;

  /** @param {RoomView} view */
  function render(view) {
    const rows = view.players.map((player) => ({
      seat: player.seat,
      name: player.name,
      bot: player.bot,
      score: player.score,
      isYou: player.seat === view.you,
      status: statusOf(player, room.now(), bonusNames),
    }));
    fillIfChanged(element, rows, () => rows.map((row) => scoreRow(row, goal)));
    const { me } = room;
    if (me && before) tellChange(before, me);
    before = me;
  }

  return { element, render };
}

/**
 * @param {RoomPlayer} player
 * @param {number} now
 * @param {BonusNames} bonusNames
 * @returns {Status | null}
 */
function statusOf({ connected, alive, gave_up, forfeit_at, frozen_until, bonus, wins }, now, bonusNames) {
  if (forfeit_at) return { symbol: "leave", text: "Forfeits in", seconds: secondsLeft(forfeit_at, now) };
  // A bonus outlives its holder, and the others need to know for how long.
  if (bonus && bonus.until > now) {
    return { symbol: bonus.kind, text: `${bonusNames[bonus.kind]},`, seconds: secondsLeft(bonus.until, now) };
  }
  if (gave_up) return { symbol: "leave", text: "Gave up" };
  if (!alive) return { symbol: "skull", text: "Out" };
  if (!connected) return { symbol: "leave", text: "Disconnected" };
  if (frozen_until && frozen_until > now) {
    return { symbol: "freeze", text: "Frozen,", seconds: secondsLeft(frozen_until, now) };
  }
  if (wins > 0) return { symbol: "trophy", text: counted(wins, "win") };
  return null;
}

/**
 * @param {ScoreRow} row
 * @param {number | undefined} goal
 */
function scoreRow({ seat, name, bot, score, isYou, status }, goal) {
  const role = bot ? `${LEVELS[bot]} bot` : isYou && "You";
  const element = h(
    "li",
    { class: isYou ? "score you" : "score", "data-seat": seat },
    seatMark(bot),
    h("bdi", { class: "name" }, name),
    h("strong", {}, String(score)),
    goal !== undefined && h("i", { class: "meter" }),
    status ? statusLine(status) : h("small", {}, role),
  );
  if (goal) element.style.setProperty("--filled", `${(100 * score) / goal}%`);
  return element;
}

/**
 * Where there is no room, the words give way to the seconds.
 * @param {Status} status
 */
export function statusLine({ symbol, text, seconds }) {
  const time = seconds !== undefined && h("b", {}, ` ${seconds} s`);
  return h("small", {}, icon(symbol), h("span", {}, text), time);
}

/**
 * Sounds and announces the most important thing that has happened to the player between two views.
 * @param {RoomPlayer} before
 * @param {RoomPlayer} after
 */
function tellChange(before, after) {
  if (before.alive && !after.alive) {
    sound("boom");
    announce("You are out.");
  } else if (after.mistakes > before.mistakes) {
    sound("mistake");
    announce("That was no mine.");
  } else if (after.bonus && after.bonus.until !== before.bonus?.until) {
    sound("bonus");
    announce(`Bonus: ${after.bonus.kind}.`);
  } else if (after.score > before.score) {
    sound("flag");
    announce(`Score ${after.score}.`);
  }
}

/**
 * @param {{me?: {frozen_until: number | null, gave_up: boolean}, now(): number}} room
 * @returns {Notice | null}
 */
export function frozenNotice(room) {
  const seconds = secondsLeft(room.me?.frozen_until ?? 0, room.now());
  if (seconds === 0 || !room.me || !isStillIn(room.me)) return null;
  return {
    key: ["frozen", seconds],
    build: () => h("p", { class: "banner" }, icon("freeze"), `Frozen for ${seconds} s`),
  };
}
