import { expect, test, vi } from "vitest";
import { keepToken } from "../../src/client/token.ts";

const accepting = (good) => async (token) =>
  new Response(null, { status: token === good ? 204 : 401 });

test("requests that are refused together share one new token, which is then kept", async () => {
  const source = vi.fn().mockReturnValueOnce("old").mockReturnValue("new");
  const withToken = keepToken(source);
  const answers = await Promise.all([1, 2, 3].map(() => withToken(accepting("new"))));
  answers.push(await withToken(accepting("new")));
  expect(answers.map(({ status }) => status)).toEqual([204, 204, 204, 204]);
  expect(source).toHaveBeenCalledTimes(2);
});

test("a new token that is refused too is not renewed again", async () => {
  const source = vi.fn(() => "bad");
  expect((await keepToken(source)(accepting("good"))).status).toBe(401);
  expect(source).toHaveBeenCalledTimes(2);
});

test("a source that fails is asked again by the next request", async () => {
  const withToken = keepToken(
    vi.fn().mockRejectedValueOnce(new Error("down")).mockReturnValue("good"),
  );
  await expect(withToken(accepting("good"))).rejects.toThrow("down");
  expect((await withToken(accepting("good"))).status).toBe(204);
});

test("a source that gives nothing is named as the fault, and no request is made", async () => {
  const attempt = vi.fn();
  await expect(keepToken(() => "")(attempt)).rejects.toThrow("gave no token");
  expect(attempt).not.toHaveBeenCalled();
});
