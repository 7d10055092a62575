import { become } from "../account/support.js";
import { LONG_NAME, linkTo } from "../results/support.js";
import { countdown, expect, expectAccessible, heading, named, PHONE, test } from "../support.js";
import { revealOne } from "./support.js";

test("the queue says first that a rating is public, and asks once", async ({ visitor }) => {
  const page = await visitor();
  await page.goto("/#/race/people");
  await expect(page.getByText("Anyone can see your name and rating")).toBeVisible();
  await named(page, "Play rated").click();
  await heading(page, "Looking for players").waitFor();
  await page.reload();
  await expect(heading(page, "Looking for players")).toBeVisible();
});

test("a rated round shows its change, and that a new rating is provisional", async ({ visitor }) => {
  const ada = await become(await visitor(PHONE), "Ada");
  const rival = await become(await visitor(), LONG_NAME);
  for (const page of [ada, rival]) {
    await page.getByRole("link", { name: "Play online: Race" }).click();
    await named(page, "Play rated").click();
  }
  await Promise.all([countdown(ada), countdown(rival)]);
  await Promise.all([ada, rival].map(revealOne));
  await named(rival, "Leave").click();
  await expect(rival.getByRole("dialog")).toContainText("You rank last, and lose rating points");
  await named(rival, "Give up").click();
  await expect(ada.locator(".rating")).toHaveText(/^Your rating: 1\d{3} \+\d+ Provisional/);
  await expect(ada.locator(".standings li").last()).toContainText("Gave up");
  const [, rating, change] = (await ada.locator(".rating").textContent()).match(/(\d+) \+(\d+)/);
  expect(rating - change).toBe(1500);
  await expectAccessible(ada);

  await linkTo(ada, "Your rating").click();
  await expect(ada.getByRole("row", { name: "Race" })).toHaveText(`Race1${rating}Provisional`);
  await expect(ada.locator(".rounds li")).toHaveText([
    new RegExp(`^Race against ${LONG_NAME}.*Won\\+${change}$`),
  ]);
  await expectAccessible(ada);
  await rival.goto("/#/profile");
  await expect(rival.locator(".rounds li")).toHaveText([/^Race against Ada.*Gave up−\d+$/]);
});
