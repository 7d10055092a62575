import { changeViews, socketLine, walkIntoAMine, you } from "../rooms/support.js";
import {
  cell,
  countdown,
  expect,
  expectAccessible,
  heading,
  named,
  PHONE,
  roomOf,
  stopClock,
  test,
} from "../support.js";

test("a private Chase on a keyboard and a touch screen, with a reload, deaths and a rematch", async ({
  visitor,
}) => {
  const host = await visitor();
  const guest = await visitor(PHONE);
  await host.goto("/#/chase/private");
  const link = await host.getByLabel("Invitation link").inputValue();
  expect(link).toMatch(/\/#\/room\/[a-z]{10}$/);
  await expect(named(host, "Start")).toBeDisabled();
  await guest.goto(link);
  await expectAccessible(guest);
  await guest.getByRole("combobox").selectOption("small");
  await expect(host.getByRole("combobox")).toHaveValue("small");
  await named(host, "Start").click();
  await Promise.all([countdown(host), countdown(guest)]);

  await host.keyboard.press("ArrowUp");
  await named(guest, "Walk left").tap();
  await expect(guest.locator('.board .walker[data-seat="0"]')).toHaveAttribute("data-at", "8,0");
  await expect(host.locator('.board .walker[data-seat="1"]')).toHaveAttribute("data-at", "0,13");
  await expect(named(host, "Walk left")).toBeHidden();
  await host.reload();
  await expect(you(host)).toHaveAttribute("data-at", "8,0");
  await expectAccessible(guest);

  await walkIntoAMine(host);
  await expect(host.locator(".overlay button")).toHaveText(["Watch the others"]);
  await named(host, "Watch the others").click();
  await expect(host.getByText("You are watching.")).toBeVisible();
  await walkIntoAMine(guest, (key) => named(guest, `Walk ${key.toLowerCase()}`).dispatchEvent("click"));
  await expect(host.getByText("Nobody survived.")).toBeVisible();
  await expectAccessible(host);
  await named(host, "Rematch").click();
  await named(guest, "I'm ready").tap();
  await named(host, "Start").click();
  await expect(guest.locator(".cell")).toHaveCount(10 * 15);
});

test("with 150 ms of delay each way, steps show at once and the server agrees", async ({ visitor }) => {
  const page = await visitor();
  const line = await socketLine(page, { delay: 150 });
  await page.goto("/#/chase/solo");
  await countdown(page);
  // No answer gets through, so what shows can only be the prediction.
  line.held = true;
  for (const [key, at] of Object.entries({ ArrowUp: "16,0", ArrowRight: "16,1", ArrowDown: "17,1" })) {
    await page.keyboard.press(key);
    expect(await you(page).getAttribute("data-at")).toBe(at);
  }
  await expect(page.getByText("Reconnecting…")).toBeVisible();
  line.held = false;
  await line.cut({ staysDown: false });
  await expect(page.getByText("Connected")).toBeVisible();

  await page.locator("#preferences").click();
  await page.getByLabel("WASD moves").check();
  await named(page, "Done").click();
  await page.keyboard.press("KeyW");
  await expect.poll(async () => (await roomOf(page)).ack).toBe(4);
  expect((await roomOf(page)).players[0].position).toEqual([16, 1]);
  await expect(you(page)).toHaveAttribute("data-at", "16,1");
});

test("bonuses, vanishing and the last seconds show as the view gives them", async ({ visitor }) => {
  const page = await visitor();
  // They come at random, and only after half a minute, so here they are put into real views.
  await page.routeWebSocket("**/ws", (socket) => {
    socket.connectToServer().onMessage((text) => {
      const view = JSON.parse(text);
      if (view.phase === "playing") {
        const bonus = { kind: "vanish", until: view.server_time + 15_000 };
        view.players = [
          { ...view.players[0], position: null },
          { ...view.players[0], seat: 1, name: "Bob", bonus },
        ];
        Object.assign(view, {
          ends_at: view.server_time + 20_000,
          bonuses: [{ row: 0, column: 13, kind: "double" }],
        });
      }
      socket.send(JSON.stringify(view));
    });
  });
  await page.goto("/#/chase/solo");
  await expect(page.getByText(/Hiding others,\s\d+\ss/)).toBeVisible();
  await expect(page.getByText(/The game ends in \d+ s/)).toBeVisible();
  await expect(cell(page, 0, 13)).toHaveAccessibleName(/double bonus/);
  await expect(you(page)).toBeHidden();
  for (const [key, position] of [
    ["ArrowUp", [16, 0]],
    ["ArrowRight", [16, 1]],
  ]) {
    await page.keyboard.press(key);
    await expect.poll(async () => (await roomOf(page)).players[0].position).toEqual(position);
  }
  await page.reload();
  await page.locator(".board").waitFor();
  await page.keyboard.press("ArrowDown");
  await expect.poll(async () => (await roomOf(page)).players[0].position).toEqual([17, 1]);
  await expectAccessible(page);
});

test("a phone shows four players, a bonus out of sight, a lost connection, and a way on after dying", async ({
  visitor,
}) => {
  const page = await visitor(PHONE);
  const line = { down: false, dead: false };
  await page.routeWebSocket("**/ws", (socket) => {
    if (line.down) return socket.close();
    line.page = socket;
    socket.connectToServer().onMessage((text) => {
      const view = JSON.parse(text);
      if (view.type === "room" && view.board) {
        Object.assign(view, { mode: "public", phase: "playing", starts_at: 0 });
        view.bonuses = [{ row: 9, column: 24, kind: "double" }];
        view.players[0].alive = !line.dead;
        view.players[1].name = "Ada Byron";
        view.players[1].bonus = { kind: "freeze", until: view.server_time + 15_000 };
      }
      socket.send(JSON.stringify(view));
    });
  });
  await page.goto("/#/chase/bots/easy/easy/easy");
  const rival = page.locator('.score[data-seat="1"]');
  await expect(rival.locator("small b", { hasText: /\d+\ss/ })).toBeInViewport({ ratio: 1 });
  expect(await rival.locator(".name").evaluate((name) => name.scrollWidth - name.clientWidth)).toBe(0);
  await expect(cell(page, 9, 24)).not.toBeInViewport();
  await expect(page.locator(".edge-arrow")).toBeInViewport({ ratio: 1 });
  expect((await page.locator(".edge-arrow").boundingBox()).x).toBeGreaterThan(300);

  line.down = true;
  await line.page.close();
  const notice = await page.getByText("Reconnecting…").boundingBox();
  const stage = await page.locator(".stage").boundingBox();
  expect(notice.y).toBeGreaterThanOrEqual(stage.y + stage.height);

  Object.assign(line, { down: false, dead: true });
  await named(page, "Watch the others").tap();
  await expect(heading(page, "You are out")).toBeHidden();
  await named(page, "Play again").tap();
  await expect(heading(page, "Play online?")).toBeVisible();
});

test("solo has a choice of size, its own rules, and keys that go by their place", async ({ visitor }) => {
  const page = await visitor();
  await page.addInitScript(() => {
    const azerty = new Map(Object.entries({ KeyW: "z", KeyA: "q", KeyS: "s", KeyD: "d" }));
    Object.defineProperty(navigator, "keyboard", { value: { getLayoutMap: async () => azerty } });
  });
  await page.goto("/");
  await page.getByRole("link", { name: "Solo: Chase" }).click();
  await page.getByRole("link", { name: "Small" }).click();
  await expect(page.locator(".cell")).toHaveCount(10 * 15);
  await expect(page.getByRole("list", { name: "Rules" })).not.toContainText(/rival|survivor|bonus/);
  await expect(page.locator(".caption")).toContainText("flag with ZQSD");
  await page.evaluate(() => {
    const preferences = { ...JSON.parse(localStorage.minefield), swapKeys: true };
    localStorage.minefield = JSON.stringify(preferences);
  });
  await page.reload();
  await countdown(page);
  // French, Russian and Arabic, and then the number pad's arrow, which flags.
  for (const [key, code, at] of [
    ["z", "KeyW", "8,0"],
    ["в", "KeyD", "8,1"],
    ["س", "KeyS", "9,1"],
    ["ArrowLeft", "Numpad4", "9,1"],
  ]) {
    await page.dispatchEvent("body", "keydown", { key, code });
    await expect(you(page)).toHaveAttribute("data-at", at);
  }
  await expect.poll(async () => (await roomOf(page)).ack).toBe(4);
});

test("a pad that is held walks on, and stops when it is let go", async ({ visitor }) => {
  const page = await visitor(PHONE);
  await page.clock.install();
  await page.goto("/#/chase/solo");
  await countdown(page);
  await stopClock(page);
  const key = named(page, "Walk up");
  await key.dispatchEvent("pointerdown");
  await page.clock.runFor(350);
  await expect(you(page)).toHaveAttribute("data-at", "16,0");
  await page.clock.runFor(100);
  await key.dispatchEvent("pointerup");
  await page.clock.runFor(1_000);
  await page.clock.resume();
  await expect.poll(async () => (await roomOf(page)).ack).toBe(2);
  await expect(you(page)).toHaveAttribute("data-at", "15,0");
});

test("a Chase's summary says why the best score came last", async ({ visitor }) => {
  const page = await visitor();
  // Real play cannot be made to end so, and the core's tests cover the ranking.
  await changeViews(page, (view) => {
    for (const standing of view.result?.standings ?? []) standing.score = standing.bot ? 1 : 9;
  });
  await page.goto("/#/chase/bots/easy/easy/easy");
  await countdown(page);
  await walkIntoAMine(page);
  await expect(page.locator(".overlay")).toContainText("Survivors rank first.");
  await expect(page.locator(".standings li", { hasText: /Out\s*9$/ })).toHaveCount(1);
});
