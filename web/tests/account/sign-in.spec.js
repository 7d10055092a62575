import {
  api,
  DESKTOP,
  expect,
  expectAccessible,
  heading,
  loseAnswers,
  named,
  PHONE,
  SIDEWAYS,
  test,
} from "../support.js";
import {
  addDevice,
  become,
  codeFrom,
  expectGames,
  inDialog,
  playAMove,
  playerOf,
  stored,
  TROUBLE,
  typeCode,
} from "./support.js";

const ANDROID = "Mozilla/5.0 (Linux; Android 14; K) AppleWebKit/537.36 Chrome/130.0.0.0 Mobile Safari/537.36";

test("a code, typed carelessly, brings a player's games to a phone", async ({ visitor }) => {
  const laptop = await become(await visitor(), "Ada");
  const phone = await visitor({ ...PHONE, userAgent: ANDROID }, TROUBLE);
  await playAMove(laptop);
  await laptop.getByRole("link", { name: "Account" }).click();
  await named(laptop, "Get a code").click();
  const code = await laptop.locator(".code").innerText();
  await expectAccessible(laptop);

  await phone.goto("/#/account");
  await typeCode(phone, "AAAA-BBBB");
  await expect(phone.getByText("That code does not work")).toBeVisible();
  await expectAccessible(phone);
  expect(await stored(phone)).not.toMatch(/mf\d_/);
  await typeCode(phone, ` ${code.toLowerCase().replace("-", " ").replace("-", "ー")} `);
  await expect(phone.locator("#name")).toHaveText("Ada");
  await expectGames(phone, 1);

  await laptop.evaluate(() => dispatchEvent(new Event("focus")));
  await expect(laptop.getByRole("listitem")).toHaveText([/This deviceChrome on/, /Chrome on Android/]);
});

test("a link signs in and goes on, leaves the address and history, and works once", async ({
  visitor,
  server,
}) => {
  const laptop = await become(await visitor(), "Ada");
  const phone = await visitor(SIDEWAYS, TROUBLE);
  await laptop.goto("/#/account");
  await named(laptop, "Get a code").click();
  const link = await laptop.getByLabel("Sign-in link").inputValue();
  const code = link.split("/").at(-1);
  const carriers = [];
  phone.on("request", (request) => {
    const url = request.url().split("#")[0];
    if (JSON.stringify([url, request.headers(), request.postData()]).includes(code)) carriers.push(url);
  });

  await phone.goto(`${link}?next=/leaderboard/expert`);
  await expect(phone).toHaveURL(/#\/leaderboard\/expert/);
  await expect(phone.locator("#name")).toHaveText("Ada");
  expect(carriers).toEqual([`${server.url}/players/sign-in`]);

  await phone.goto(`${link}?next=https://elsewhere.invalid/daily`);
  await expect(phone.getByText("This link has been used already, or has expired")).toBeVisible();
  await expectAccessible(phone);
  await named(phone, "Go on without it").click();
  await expect(phone).toHaveURL(`${server.url}/#/`);
  const entries = await phone.evaluate(() => navigation.entries().map(({ url }) => url));
  expect(entries.join() + (await stored(phone)) + server.log).not.toMatch(new RegExp(`${code}|#/sign-in`));
});

test("a link asks before it replaces a player who has played, and no other", async ({ visitor }) => {
  const ada = await become(await visitor(), "Ada");
  const page = await become(await visitor(PHONE), "Nobody yet");
  const bob = await become(await visitor(), "Bob");
  const open = async (owner) => page.goto(`/#/sign-in/${await codeFrom(owner)}?next=/history`);
  await open(bob);
  await heading(page, "Your games").waitFor();
  await playAMove(page);
  await open(bob);
  await heading(page, "Your games").waitFor();
  expect(await api(bob, "GET", "/players/me/devices")).toHaveLength(2);

  await open(ada);
  await expect(page.getByText("This link signs you in as Ada.")).toBeVisible();
  await expectAccessible(page);
  await named(page, "Stay as I am").click();
  await expect(page.locator("#home")).toBeVisible();
  await expect.poll(() => api(ada, "GET", "/players/me/devices")).toHaveLength(1);
  expect(await stored(page)).not.toContain((await playerOf(ada)).id);

  await open(ada);
  await named(page, "Sign in and switch").click();
  await expect(page.getByText("You have not played yet.")).toBeVisible();
  await page.goto("/#/account");
  await expect(named(page, "Switch: Bob")).toBeVisible();
});

test("signing in over a player warns first, other tabs follow, and there is a way back", async ({
  visitor,
}) => {
  const ada = await become(await visitor(), "Ada");
  const page = await become(await visitor(), "Bob");
  const bob = await playerOf(page);
  const tab = await page.context().newPage();
  await playAMove(tab);
  const code = await codeFrom(ada);
  await page.goto("/#/account");
  await typeCode(page, code);
  await heading(page, "Switch from Bob?").waitFor();
  await expectAccessible(page);
  await inDialog(page, "Cancel").click();
  expect(await playerOf(page)).toEqual(bob);

  await typeCode(page, `${page.url().split("#")[0]}#/sign-in/${code}`);
  await inDialog(page, "Sign in and switch").click();
  await expect(tab.getByText("You are now playing as Ada.")).toBeVisible();
  await expect(tab.locator("#home")).toBeVisible();
  await expectGames(tab, 0);

  await named(page, "Switch: Bob").click();
  await expect(tab.locator("#name")).toHaveText("Bob");
  await expect(named(page, "Switch: Ada")).toBeVisible();
  await expectAccessible(page);
  expect(await playerOf(page)).toEqual(bob);
  await expectGames(tab, 1);
});

test("a player's own code leaves their browser one device", async ({ visitor }) => {
  const page = await become(await visitor(), "Ada");
  const ada = await playerOf(page);
  await page.goto("/#/account");
  await typeCode(page, await codeFrom(page, "recovery"));
  await inDialog(page, "Sign in and switch").click();
  await expect(page.getByText("the player that you are already")).toBeVisible();
  expect(await playerOf(page)).toEqual(ada);
  expect(await api(page, "GET", "/players/me/devices")).toHaveLength(1);
  expect((await stored(page)).replaceAll(ada.token, "")).not.toContain("mf2_");
});

test("with the network cut a code is kept, and after a lost answer the player is told to get another", async ({
  visitor,
}) => {
  const ada = await become(await visitor(DESKTOP, TROUBLE), "Ada");
  const page = await visitor(DESKTOP, TROUBLE);
  await ada.goto("/#/account");
  await ada.route("**/codes", (route) => route.abort());
  await named(ada, "Get a code").click();
  await expect(ada.getByText("The server cannot be reached")).toBeVisible();

  const code = await codeFrom(ada);
  await page.goto("/#/account");
  await page.route("**/players/sign-in", (route) => route.abort());
  await typeCode(page, code);
  await expect(page.getByText("The server cannot be reached")).toBeVisible();
  await expect(page.getByLabel("Code", { exact: true })).toHaveValue(code);
  await page.unrouteAll();
  await loseAnswers(page, "**/players/sign-in", { times: 1 });
  await named(page, "Sign in").click();
  await expect(page.getByText("may have used the code up")).toBeVisible();
  await typeCode(page, await codeFrom(ada));
  await expect(page.locator("#name")).toHaveText("Ada");
});

test("no code or token is in a report of an error", async ({ visitor }) => {
  const ada = await become(await visitor(), "Ada");
  const page = await addDevice(await visitor(), ada);
  const secrets = [
    (await playerOf(ada)).token,
    (await playerOf(page)).token,
    await codeFrom(ada),
    await codeFrom(ada, "recovery"),
    "#/sign-in/7k3m9qxa2btd",
  ];
  const report = page.waitForRequest("**/errors");
  await page.evaluate(
    (text) => dispatchEvent(new ErrorEvent("error", { error: new Error(text) })),
    secrets.join(" "),
  );
  const { message, stack } = (await report).postDataJSON();
  expect(message).toBe(`Error:${" [secret]".repeat(secrets.length)}`);
  expect(stack).toContain(message);
});
