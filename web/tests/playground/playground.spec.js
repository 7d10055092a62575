import {
  DESKTOP,
  expect,
  expectAccessible,
  NETWORK,
  named,
  PHONE,
  serve,
  setName,
  test,
} from "../support.js";

const ADDRESS = "/playground/";

const column = (page, name) => page.getByRole("region", { name, exact: true });
const statusOf = (page, name) => column(page, name).getByRole("status");
const inputOf = (page, name) => column(page, name).getByLabel("Input", { exact: true });
const summary = (page) => page.getByText(/^Room \w+ · /);
const roomId = async (page) => (await summary(page).textContent()).split(" ")[1];
const gameFields = async (page, name) =>
  JSON.parse(await column(page, name).locator(".game-fields").textContent());

async function newRoom(page, choices, setup = "") {
  for (const [name, value] of Object.entries(choices))
    await page.getByRole("combobox", { name }).selectOption(value);
  if (setup) await page.getByLabel("Set-up").fill(setup);
  await named(page, "New room").click();
}

async function send(page, name, input) {
  await inputOf(page, name).fill(typeof input === "string" ? input : JSON.stringify(input));
  await inputOf(page, name).press("Enter");
}

function countNewPlayers(page) {
  const created = { count: 0 };
  page.on("response", (response) => {
    if (response.url().endsWith("/players") && response.ok()) created.count++;
  });
  return created;
}

test.use({ settings: { RATE_LIMITS: "true" } });

test("each seat has its own view, inputs and refusals, and a change is marked", async ({ visitor }) => {
  const page = await visitor();
  await page.goto(ADDRESS);
  await newRoom(page, { Game: "race" });
  await expect(summary(page)).toContainText("playing");
  await expect(column(page, "Watcher").locator(".game-fields")).toContainText('"board": [');
  const { board, players, ...others } = await gameFields(page, "Ada");
  // A field that is added to every room shows up here, until split-view.js lists it.
  expect(Object.keys(others).sort()).toEqual(["bonuses", "mines_left", "mines_total", "size"]);
  expect(Object.keys(players[0]).sort().join(" ")).toBe(
    "alive bonus frozen_until last_mistake mistakes position score seat",
  );

  await send(page, "Ada", "{do: <b>reveal</b>}");
  await expect(statusOf(page, "Ada")).toContainText("The input is not JSON.");
  await expect(inputOf(page, "Ada")).toHaveValue("{do: <b>reveal</b>}");
  await send(page, "Ada", '{"row": 9007199254740993}');
  await expect(statusOf(page, "Ada")).toContainText("too large");
  await send(page, "Ada", { do: "<b>dig</b>", row: 0, column: 0 });
  await expect(statusOf(page, "Ada")).toContainText(/^invalid_field: .*reveal/);
  await expect(column(page, "Ada").getByLabel("Earlier inputs")).toContainText("<b>dig</b>");

  const row = board.findIndex((text) => text.includes("."));
  const reveal = { do: "reveal", row, column: board[row].indexOf(".") };
  await send(page, "Ada", reveal);
  await expect(statusOf(page, "Ada")).toHaveText("Input 1 was accepted.");
  const revealed = (await gameFields(page, "Ada")).board[row][reveal.column];
  await expect(column(page, "Ada").locator(".game-fields mark").first()).toBeVisible();
  expect(await column(page, "Ada").locator(".game-fields mark").allTextContents()).toContain(revealed);
  expect((await gameFields(page, "Ben")).board[row][reveal.column]).toMatch(/[.A]/);

  await column(page, "Ada").getByRole("button", { name: "Leave" }).click();
  await expect(statusOf(page, "Ada")).toHaveText("Left the room.");
  await expect(column(page, "Ben").locator(".game-fields")).toContainText('"reason": "forfeit"');
  await inputOf(page, "Ben").press("ArrowUp");
  await expect(inputOf(page, "Ben")).toHaveValue(JSON.stringify(reveal));
  await inputOf(page, "Ben").press("Enter");
  await expect(statusOf(page, "Ben")).toHaveText("Input 1 was refused: round_over");
  await expectAccessible(page);

  await page.reload();
  await expect(statusOf(page, "Ben")).toHaveText("Input 1 was refused: round_over");
  await expect(statusOf(page, "Ada")).toHaveText("Left the room.");
  await column(page, "Ada").getByRole("button", { name: "Join" }).click();
  await expect(column(page, "Ada").getByRole("heading")).toHaveText("Ada, seat 0");
  // On a slow machine the result is old by now, so Ada's return starts the round and disables the button.
  await named(page, "Again").evaluate((button) => button.click());
  await expect(summary(page)).toContainText("round 2");
});

test("it has players of its own, which it keeps, and the main site does not load it", async ({ visitor }) => {
  const page = await visitor(PHONE, /status of 400/);
  const requested = [];
  page.on("request", (request) => requested.push(request.url()));
  await page.goto("/");
  await setName(page, "Zoë");
  expect(requested.join()).not.toContain("playground");
  const ownPlayer = () => page.evaluate(() => JSON.parse(localStorage.minefield).player);
  const before = await ownPlayer();

  const created = countNewPlayers(page);
  await page.goto(ADDRESS);
  await newRoom(page, { Game: "chase", People: "2", Bots: "1" }, "[]");
  await expect(page.getByText("The set-up must be a JSON object")).toBeVisible();
  await newRoom(page, {}, '{"size": "vast"}');
  await expect(page.locator("#problem")).toContainText("small");
  await newRoom(page, {}, '{"size": "small"}');
  await expect(summary(page)).toContainText("lobby · 3 of 4 seats taken");
  await named(page, "Start").click();
  await expect(summary(page)).toContainText(/countdown|playing|finished/);
  expect((await gameFields(page, "Ada")).setup).toEqual({ size: "small" });
  await expectAccessible(page);

  const room = await roomId(page);
  await page.reload();
  await expect(summary(page)).toContainText(room);
  await expect(page.getByLabel("Set-up")).toHaveValue('{"size":"small"}');
  expect(created.count).toBe(3);
  expect(await ownPlayer()).toEqual(before);
});

test("after a restart it returns to its room, or makes a new one", async ({ visitor }, testInfo) => {
  const data = testInfo.outputPath("data");
  let server = await serve({ data });
  const { port } = new URL(server.url);
  try {
    const page = await visitor(DESKTOP, new RegExp(`${NETWORK.source}|WebSocket|status of 401`));
    await page.goto(server.url + ADDRESS);
    await newRoom(page, { Game: "chase", Mode: "solo" });
    await expect(summary(page)).toContainText("playing");
    const room = await roomId(page);

    await server.stop();
    await expect(statusOf(page, "Ada")).toHaveText("Reconnecting…");
    await send(page, "Ada", { do: "flag", direction: "up" });
    server = await serve({ port, data });
    await expect(statusOf(page, "Ada")).toContainText("Input 1 was");
    expect(await roomId(page)).toBe(room);

    await server.stop();
    server = await serve({ port });
    await expect(page.getByText("The server no longer has the last room")).toBeVisible();
    await expect(summary(page)).toContainText("1 of 1 seats taken");
    expect(await roomId(page)).not.toBe(room);
  } finally {
    await server.stop();
  }
});

test("a reload returns to a public round, and New room queues for another", async ({ visitor }) => {
  const page = await visitor();
  await page.goto(ADDRESS);
  await newRoom(page, { Game: "race", Mode: "public" });
  await expect(summary(page)).toContainText(/countdown|playing/);
  const room = await roomId(page);
  await page.reload();
  await expect(column(page, "Ben").getByRole("heading")).toHaveText("Ben, seat 1");
  expect(await roomId(page)).toBe(room);
  await named(page, "New room").click();
  await expect(summary(page)).toContainText(new RegExp(`^Room (?!${room}).*2 of 2 seats`));
});

test("a forgotten tab hangs up, and can reconnect", async ({ visitor }) => {
  const page = await visitor();
  await page.clock.install();
  const sockets = [];
  page.on("websocket", (socket) => sockets.push(socket));
  await page.goto(ADDRESS);
  await newRoom(page, { Game: "chase" });
  await expect(column(page, "Watcher").locator(".game-fields")).toContainText("board");
  const room = await roomId(page);
  await page.clock.fastForward(22 * 60_000);
  await expect(page.getByText("You seem to be away")).toBeVisible();
  await expect.poll(() => sockets.filter((socket) => !socket.isClosed()).length).toBe(0);
  await named(page, "Reconnect").click();
  await expect(summary(page)).toContainText(room);
});

test("the views of eight seats stay short, and scroll together", async ({ visitor }) => {
  const page = await visitor();
  await page.goto(ADDRESS);
  await newRoom(page, { Game: "coop", People: "8" });
  await expect(summary(page)).toContainText("8 of 8 seats taken");
  const views = page.locator(".game-fields");
  await expect(views.filter({ hasText: '"seat": 7' })).toHaveCount(9);
  await views.first().evaluate((view) => view.scrollTo(0, 200));
  const offsets = () => views.evaluateAll((all) => all.map((view) => view.scrollTop));
  await expect.poll(offsets).toEqual(Array(9).fill(200));
});
