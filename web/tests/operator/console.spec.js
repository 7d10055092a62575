import { hasPlayer, LONG_NAME, linkTo, newActor, winRanked } from "../results/support.js";
import { DESKTOP, expect, expectAccessible, heading, NETWORK, named, PHONE, stopClock } from "../support.js";
import { newOperator, test } from "./support.js";

const REFUSED = /status of 40[01]/;
const tabs = (page) => page.getByRole("navigation", { name: "Console" }).getByRole("link");

async function unlock(page, key) {
  await page.getByLabel("Key", { exact: true }).fill(key);
  await named(page, "Open the console").click();
}

async function openConsole(page, key, path = "") {
  await page.goto(`/#/operator${path}`);
  await unlock(page, key);
}

/** Presses a button, lets `fillIn` answer its dialog, and agrees. */
async function act(page, label, fillIn = () => {}) {
  await named(page, label).click();
  const dialog = page.getByRole("dialog");
  await fillIn(dialog);
  await dialog.locator("form button").first().click();
  await expect(dialog).toHaveCount(0);
}

const because = (reason) => (dialog) => dialog.getByLabel("Reason").fill(reason);

test("no other screen loads the console's files", async ({ visitor }) => {
  const page = await visitor();
  const loaded = [];
  page.on("request", (request) => request.url().includes("operator") && loaded.push(request.url()));
  await page.goto("/");
  for (const [path, title] of Object.entries({ leaderboard: /Leaderboard/, "race/private": /^Race$/ })) {
    await page.goto(`/#/${path}`);
    await expect(page.locator("#screen h1")).toHaveText(title);
  }
  expect(loaded).toEqual([]);
  await page.goto("/#/operator");
  await heading(page, "Operator's console").waitFor();
  expect(loaded.join()).toMatch(/operator\.css/);
});

test("a key stays in its tab, opens only its role's pages, and can be revoked", async ({
  visitor,
  server,
  owner,
}) => {
  const { key, call } = await newOperator(server, "organiser");
  await owner.call("PATCH", "/operator/settings", { sign_up: "closed", paused: true });
  const { player } = await call("POST", "/operator/sign-ins", { external_id: "a&b #7", name: "Ada" });
  const page = await visitor(PHONE, REFUSED);
  const addresses = [];
  page.on("request", (request) => addresses.push(request.url()));
  await openConsole(page, `mfk_${"0".repeat(64)}`, "/settings");
  await expect(page.getByText("This server does not know that key")).toBeVisible();
  await unlock(page, key);
  await expect(tabs(page)).toHaveText(["Players", "Events"]);

  await page.reload();
  const search = page.getByLabel("external id");
  await search.fill(key);
  await search.press("Enter");
  await expect(page.getByText("so it was not sent")).toBeVisible();
  async function findAda(text) {
    await search.fill(text);
    await search.press("Enter");
    await expect(heading(page, "Ada")).toBeVisible();
  }
  await findAda("a&b #7");
  await linkTo(page, "Players").click();
  await findAda(`${server.url}/#/profile/${player.id}`);
  await expect(page.locator("#screen").getByRole("button")).toHaveText(["Lock"]);
  expect(await hasPlayer(page)).toBe(false);
  expect(JSON.stringify([await page.context().storageState(), addresses, page.url()])).not.toContain(key);

  // A revoked key works for up to 25 seconds more, and is then refused as an unknown one is.
  await page.route("**/operator/**", (route) =>
    route.continue({ headers: { Authorization: `Bearer mfk_${"1".repeat(64)}` } }),
  );
  await linkTo(page, "Events").click();
  await expect(page.getByText("It has been revoked.")).toBeVisible();
  await page.unrouteAll();
  await unlock(page, owner.key);
  await expect(heading(page, "Events")).toBeVisible();
  await named(page, "Lock").click();
  await page.reload();
  await expect(heading(page, "Operator's console")).toBeVisible();
});

test("a moderator works through the queue, and undoes a strike and a ban", async ({ visitor, server }) => {
  const [cheat, rude, witness] = await Promise.all(
    ["Cheat", LONG_NAME, "Witness"].map((name) => newActor(server, name)),
  );
  const [{ key }] = await Promise.all([newOperator(server, "moderator"), winRanked(cheat)]);
  const entries = async () => (await witness.call("GET", "/leaderboards/beginner-no-guess")).entries;
  const [{ replay }] = await entries();
  await witness.call("POST", "/reports", { player: cheat.id, about: "cheating", replay });
  await witness.call("POST", "/reports", { player: rude.id, about: "name" });
  const page = await visitor(PHONE);
  await openConsole(page, key, "/queue");
  const waiting = page.getByRole("list", { name: "Waiting" });

  await waiting.getByText("Cheat", { exact: true }).click();
  await expect(page.getByRole("grid")).toBeVisible();
  await expect(page.getByText(/Provably safe: \d+ of/)).toBeVisible();
  await expect(page.getByText("never decides")).toBeVisible();
  await expectAccessible(page);
  await act(page, "Strike", because("<i>a solver</i>"));
  expect(await entries()).toEqual([]);

  await waiting.getByText(LONG_NAME).click();
  await act(page, "Rename", async (dialog) => {
    await dialog.getByLabel("Name", { exact: true }).fill("Quiet Otter");
    await dialog.getByRole("checkbox").check();
  });
  expect(await rude.call("GET", "/players/me")).toMatchObject({ name: "Quiet Otter" });

  await page.goto(`/#/operator/player/${cheat.id}`);
  await act(page, "Ban", async (dialog) => {
    await because("cheating")(dialog);
    await dialog.getByRole("combobox").selectOption("After a week");
  });
  await expect(page.getByText(/Banned until .*: cheating/)).toBeVisible();
  await expect(named(page, "Lift the ban")).toBeFocused();
  await act(page, "Lift the ban");
  await act(page, "Undo the strike");
  expect(await entries()).toMatchObject([{ replay }]);

  await linkTo(page, "Audit log").click();
  await expect(page.getByRole("listitem").first()).toContainText("moderator undid the strike");
  await expect(page.getByText("<i>a solver</i>")).toBeVisible();
});

test("saving the settings leaves another operator's change alone", async ({ visitor, server, owner }) => {
  const page = await visitor(DESKTOP, NETWORK);
  await openConsole(page, owner.key, "/settings");
  await page.getByLabel("Banner").fill("<b>Cup</b> at 8");
  await owner.call("PATCH", "/operator/settings", { paused: true });
  await page.getByLabel("Webhook address").fill(`${server.url}/ping`);
  await page.context().setOffline(true);
  await named(page, "Save").click();
  await expect(page.getByText("The server cannot be reached")).toBeVisible();
  await page.context().setOffline(false);
  await named(page, "Save").click();

  await expect(page.getByText(/^whsec_/)).toBeVisible();
  await expect(page.getByLabel("Play", { exact: true })).toHaveValue("true");
  expect(await owner.call("GET", "/operator/settings")).toMatchObject({
    paused: true,
    banner: "<b>Cup</b> at 8",
  });
  await page.reload();
  await expect(page.getByLabel("Webhook address")).toHaveValue(`${server.url}/ping`);
  await expect(page.getByText(/^whsec_/)).toHaveCount(0);
});

test("a live room is listed, watched and ended, and an idle console asks nothing", async ({
  visitor,
  server,
  owner,
}) => {
  const ada = await newActor(server, "Ada");
  const { room } = await ada.call("POST", "/rooms", { game: "coop", mode: "solo" });
  await ada.call("POST", "/rooms/messages", { action: "join", room });
  const page = await visitor();
  await page.clock.install();
  await openConsole(page, owner.key);
  // The status holds the newest 10 seconds back.
  await expect(async () => {
    await page.clock.fastForward(15_000);
    await expect(linkTo(page, "Ada")).toBeVisible({ timeout: 2_000 });
  }).toPass();
  await page.getByText("Show as a table").click();
  await expect(page.getByRole("row")).toHaveCount(25);
  await expectAccessible(page);

  await page.getByRole("link", { name: "Watch Co-op" }).click();
  await expect(page.getByRole("grid")).toBeVisible();
  await act(page, "End");
  await expect(page.getByText("The round is over")).toBeVisible();
  expect(await hasPlayer(page)).toBe(false);

  await named(page, "Back to the console").click();
  await heading(page, "Live rooms").waitFor();
  await stopClock(page);
  await page.evaluate(() => {
    const realFetch = fetch;
    window.asked = 0;
    window.fetch = (...request) => {
      window.asked++;
      return realFetch(...request);
    };
  });
  await page.clock.fastForward("21:00");
  await page.clock.runFor(60_000);
  expect(await page.evaluate(() => window.asked)).toBe(0);
  await page.keyboard.press("Shift");
  await expect.poll(() => page.evaluate(() => window.asked)).toBe(1);
});
