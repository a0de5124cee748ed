import assert from "node:assert/strict";
import test from "node:test";
import { total } from "./total.js";

test("adds its parts", () => assert.equal(total("1h 30m"), 5_400_000));
test("is zero for no parts", () => assert.equal(total(" "), 0));
test("refuses what is no duration", () => assert.throws(() => total("1h soon"), /soon/));
