import { expect, test } from "vitest";
import { sum } from "./dist/sum.js";

test("adds", () => expect(sum([1, 2])).toBe(3));
