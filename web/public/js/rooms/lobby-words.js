// What a private lobby is waiting for, in its viewer's words.

import { ROOM_GAMES } from "../shell/games.js";

const NAMES = new Intl.ListFormat("en");

/**
 * @typedef {object} Viewer
 * @property {boolean} isHost Whether the viewer made the room.
 * @property {number} secondsToGetReady Until the round may start without those who are not ready.
 */

/**
 * @param {RoomView} view
 * @param {Pick<Viewer, "isHost">} viewer
 */
export function lobbyTitle(view, { isHost }) {
  const friends = othersIn(view).filter(({ bot }) => !bot);
  if (view.you === null) return "Waiting for the round";
  if (friends.some(({ connected }) => connected)) return "Invite your friends";
  if (friends.length > 0) return `Waiting for ${namesOf(friends)}`;
  return isHost ? "Invite your friends" : "Waiting for your friend";
}

/**
 * Whether the server would take a `start` from a seated viewer, and the words for it.
 * @param {RoomView} view
 * @param {Viewer} viewer
 */
export function startState(view, { isHost, secondsToGetReady: seconds }) {
  const me = view.players.find(({ seat }) => seat === view.you);
  const others = othersIn(view).filter(({ connected }) => connected);
  const away = othersIn(view).filter(({ connected }) => !connected);
  const whoIsAway = `${namesOf(away)} ${away.length === 1 ? "is" : "are"} away.`;
  const { setup, cooperative } = ROOM_GAMES[view.game];
  const startsItself = !setup;
  /** @param {string} text */
  const waiting = (text) => ({ canStart: false, text });
  /** @param {string} text */
  const able = (text) => ({ canStart: true, text });

  if (cooperative) {
    if (!me?.ready) return waiting("Say when you are ready.");
    const isHeldUp = seconds > 0 && others.some(({ ready }) => !ready);
    if (isHeldUp) return waiting(`Not everyone is ready. You can start without them in ${seconds} s.`);
    if (away.length > 0) return able(`${whoIsAway} They can join after the start.`);
    return able("Start when you like. Friends can also join after the start.");
  }
  if (!me?.ready && !startsItself) {
    const within = seconds > 0 ? ` within ${seconds} s` : "";
    return waiting(`Get ready${within}, or you may have to watch this round.`);
  }
  if (others.length === 0 || startsItself) {
    const onReturn = startsItself ? "It starts" : "You can start";
    if (away.length > 0) return waiting(`${whoIsAway} ${onReturn} when they are back.`);
    if (!isHost) return waiting(`Nobody else is here now. ${onReturn} when your friend is back.`);
    if (startsItself) return waiting("It starts when a friend opens this link.");
    return waiting(view.match ? "Send this link to a friend." : "Send this link to a friend, or add a bot.");
  }
  const allReady = others.every(({ ready }) => ready);
  if (!others.some(({ ready }) => ready)) return waiting("Waiting for another player to get ready.");
  if (!allReady && seconds > 0) {
    return waiting(`Not everyone is ready. You can start without them in ${seconds} s.`);
  }
  if (!allReady) return able("You can start. Whoever is away or not ready will watch.");
  if (away.length > 0) return able(`${whoIsAway} If you start now, they can only watch this round.`);
  return able("Everyone is ready.");
}

/**
 * For the members of a full room, who alone can make room for a friend.
 * @param {RoomView} view
 */
export function seatRequest({ game, players, watchers, you }) {
  const isFull = players.length === ROOM_GAMES[game].seats;
  if (you === null || watchers === 0 || !isFull || !players.some(({ bot }) => bot)) return "";
  return "Someone is watching. Remove a bot to give them its seat.";
}

/** @param {RoomView} view */
function othersIn({ players, you }) {
  return players.filter(({ seat }) => seat !== you);
}

/** @param {RoomPlayer[]} players */
function namesOf(players) {
  return NAMES.format(players.map(({ name }) => name));
}
