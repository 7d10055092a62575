import { gather, provenMine, revealUntil, seatOverHttp } from "../rooms/support.js";
import { cell, countdown, expect, expectAccessible, heading, named, PHONE, test } from "../support.js";

test("a Sprint with a freeze, a watcher, the last minute, and a result with times", async ({
  visitor,
  server,
}) => {
  const page = await visitor(PHONE);
  const watcher = await visitor();
  const link = await gather("sprint", page);
  const rival = await seatOverHttp(server, link, "Grace");
  await page.getByRole("combobox", { name: "Board" }).selectOption("beginner");
  await named(page, "Start").click();
  await countdown(page);
  await watcher.goto(link);
  await expect(watcher.locator(".lanes li")).toHaveText([/%$/, /^Grace\d+%/]);
  await expect(watcher.locator(".board")).toHaveCount(0);

  const mine = await provenMine(page);
  // The pages look for themselves, since a slow test could miss the five seconds.
  const seen = (viewer, selector) =>
    viewer.waitForFunction((all) => /Frozen/.test(document.querySelector(all)?.textContent), selector);
  await Promise.all([seen(page, ".banner"), seen(watcher, ".lanes li"), cell(page, ...mine).tap()]);
  await expect(cell(page, ...mine)).toHaveAttribute("data-kind", "boom");
  await expect(page.locator(".banner")).toBeHidden();

  await rival({ action: "sync" });
  await revealUntil(page, ({ players }) => players[0].finished_ms !== null);
  await expect(page.locator(".strip")).toContainText("You finished 1st, in ");
  await expect(watcher.locator(".caption")).toContainText(/The rest have \d+ s/);
  await rival({ action: "leave", round: 1 });
  await expect(heading(page, "You won!")).toBeVisible();
  await expect(watcher.locator(".standings li")).toHaveText([/\d\.\d\d( s)?$/, /GraceGave up\d+%$/]);
  await expect(watcher.locator('.cell[data-kind="mine"]')).toHaveCount(10);
  await expectAccessible(page);
});
