// Sounds, made on the spot from short notes: [start in seconds, pitch in hertz, length in seconds].

import { soundIsOn } from "./options.js";

const SOUNDS = {
  chip: [[0, 2300, 0.03], [0.045, 2900, 0.04]],
  card: [[0, 520, 0.04]],
  deal: [0, 1, 2, 3, 4, 5, 6].map((card) => [card * 0.055, 420 + card * 12, 0.035]),
  win: [[0.2, 523, 0.2], [0.32, 659, 0.2], [0.44, 784, 0.2], [0.56, 1047, 0.45]],
  push: [[0.2, 440, 0.16], [0.38, 440, 0.25]],
  lose: [[0.2, 311, 0.22], [0.4, 233, 0.4]],
  refused: [[0, 170, 0.16]],
};
let audio;

export function play(name) {
  if (!soundIsOn() || !window.AudioContext) return;
  audio ??= new AudioContext();
  for (const [delay, pitch, length] of SOUNDS[name]) {
    const start = audio.currentTime + delay;
    const note = new OscillatorNode(audio, { type: "triangle", frequency: pitch });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.14, start).exponentialRampToValueAtTime(0.001, start + length);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + length);
  }
}
