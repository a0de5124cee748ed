export const median = (values) => values.toSorted((left, right) => left - right)[values.length >> 1];

/** Prints each [name, value, ">=" or "<=", target], and makes the exit code 1 when one is missed. */
export function holdToTargets(targets) {
  for (const [name, value, relation, target] of targets) {
    const met = relation === ">=" ? value >= target : value <= target;
    if (!met) process.exitCode = 1;
    console.log(`${name.padEnd(36)}${value.toFixed(2).padStart(8)}  ${relation} ${target}  ${met ? "met" : "MISSED"}`);
  }
}
