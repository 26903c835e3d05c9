// Set each hand of a file by pokersolver's one built-in house way, and print the seconds that took.
const { readFileSync } = require("node:fs");
const { PaiGowPokerHelper } = require("pokersolver");

const lines = readFileSync(process.argv[2], "utf8").trim().split("\n");
const hands = lines.map((line) => line.replace("Jk", "Or").split(" "));
const start = process.hrtime.bigint();
for (const hand of hands) PaiGowPokerHelper.solve(hand);
console.log(Number(process.hrtime.bigint() - start) / 1e9);
