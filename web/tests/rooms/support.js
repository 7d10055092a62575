// Playing in rooms, for the tests of their games.

import { cell, certain, countdown, expect, named, roomOf } from "../support.js";

export const you = (page) => page.locator(".walker.you");

/** Says yes when a first visit to a queue asks whether to play rated. */
export function agreeToRating(page) {
  return page.addLocatorHandler(named(page, "Play rated"), (button) => button.click(), { times: 1 });
}

/** Claims mines by logic, until the score is reached. */
export async function raceTo(page, score) {
  for (let view = await roomOf(page); view.players[view.you].score < score; view = await roomOf(page)) {
    const [mines, safe] = await certain(page, view);
    const cells = mines.length > 0 ? mines.slice(0, score - view.players[view.you].score) : safe.slice(0, 12);
    for (const [row, column] of cells) {
      await cell(page, row, column).click({ button: mines.length > 0 ? "right" : "left", force: true });
    }
    await expect(page.locator("[data-pending]")).toHaveCount(0);
  }
}

/** Sweeps the board blindly, until a mine ends it. */
export async function walkIntoAMine(page, press = (key) => page.keyboard.press(`Arrow${key}`)) {
  for (let steps = 1; !(await page.locator(".score.you").innerText()).includes("Out"); steps++) {
    await press(steps % 14 === 0 ? "Up" : "Right");
    await page.waitForTimeout(50);
  }
}

/** Makes one harmless move in a Race, without which a public round is void. */
export async function revealOne(page) {
  const [, safe] = await certain(page, await roomOf(page));
  await cell(page, ...safe[0]).click({ force: true });
  await expect.poll(async () => (await roomOf(page)).ack).toBeGreaterThan(0);
}

/**
 * Stands between a page and its socket. While it is `down`, connections close at once. While it is `held`, nothing
 * reaches the page.
 */
export async function socketLine(page, { delay = 0 } = {}) {
  const line = { down: false, held: false };
  await page.routeWebSocket("**/ws", (socket) => {
    if (line.down) return socket.close();
    const server = socket.connectToServer();
    let open = true;
    // What is under way is lost with the connection. Sending it would be an error in the page's console.
    const later = (send) => setTimeout(() => open && send(), delay);
    socket.onMessage((text) => later(() => server.send(text)));
    server.onMessage((text) => later(() => line.held || socket.send(text)));
    line.cut = ({ staysDown = true } = {}) => {
      line.down = staysDown;
      open = false;
      return socket.close();
    };
  });
  return line;
}

export async function giveUp(page) {
  await named(page, "Leave").click();
  await named(page, "Give up").click();
}

/** Opens a private room with all of these pages in its lobby, and gives its link. */
export async function gather(game, host, ...guests) {
  await host.goto(`/#/${game}/private`);
  const link = await host.getByLabel("Invitation link").inputValue();
  for (const guest of guests) {
    await guest.goto(link);
    await guest.locator(".lobby, .round").first().waitFor({ state: "attached" });
  }
  return link;
}

/** Gives the room's link, once the round is in play. */
export async function startRound(game, host, ...guests) {
  const link = await gather(game, host, ...guests);
  if (game === "chase") await named(host, "Start").click();
  await Promise.all([host, ...guests].map(countdown));
  return link;
}

/** Has each view changed on its way to the page. */
export function changeViews(page, change) {
  return page.routeWebSocket("**/ws", (socket) => {
    socket.connectToServer().onMessage((text) => {
      const frame = JSON.parse(text);
      if (frame.type === "room") change(frame);
      socket.send(JSON.stringify(frame));
    });
  });
}

/** Seats a player who has no browser, and gives a function that sends a message as that player. */
export async function seatOverHttp(server, link, name) {
  async function post(path, body, token) {
    const headers = {
      "content-type": "application/json",
      ...(token && { authorization: `Bearer ${token}` }),
    };
    const response = await fetch(new URL(path, server.url), {
      method: "POST",
      headers,
      body: JSON.stringify(body),
    });
    expect(response.ok, await response.clone().text()).toBe(true);
    return response.json();
  }
  const { token } = await post("/players", { name });
  const send = (message) => post("/rooms/messages", { room: link.split("/").at(-1), ...message }, token);
  await send({ action: "join" });
  return send;
}

/** Makes inputs for a player from `seatOverHttp`. */
export async function playOverHttp(send, ...inputs) {
  const { round, ack } = await send({ action: "sync" });
  return send({ action: "play", round, seq: ack + 1, inputs });
}

/** Reveals what logic proves safe, until a test of the view passes. A board that needs no guess always has some. */
export async function revealUntil(page, isDone) {
  for (let view = await roomOf(page); !isDone(view); view = await roomOf(page)) {
    const [, safe] = await certain(page, view);
    // The page clicks, since any of these reveals may end the round and cover the board with a card.
    await page.evaluate((cells) => {
      for (const at of cells) document.querySelector(`[data-at="${at}"][data-kind="covered"]`)?.click();
    }, safe);
    await expect(page.locator("[data-pending]")).toHaveCount(0);
  }
}

/** A mine that logic proves. The opening may prove none, so this reveals more until there is one. */
export async function provenMine(page) {
  for (;;) {
    const [mines, safe] = await certain(page, await roomOf(page));
    if (mines.length > 0) return mines[0];
    await cell(page, ...safe[0]).click();
    await expect(cell(page, ...safe[0])).toHaveAttribute("data-kind", "open");
  }
}
