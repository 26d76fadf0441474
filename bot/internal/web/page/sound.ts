// A knock and a buzz for each move. The sounds are made here, so there is nothing to download.
import { stored } from "./dom";
import { buzzInTelegram } from "./telegram";

const KINDS = {
  move: { knocks: [420], buzz: "light", milliseconds: 8 },
  capture: { knocks: [330, 520], buzz: "medium", milliseconds: 20 },
  check: { knocks: [420, 880, 1170], buzz: "heavy", milliseconds: 45 },
} as const;

let muted = stored("localStorage", "muted") === "true";
let audio: AudioContext | undefined;

// A browser allows sound only after a touch.
for (const type of ["pointerup", "keydown"]) {
  addEventListener(type, () => void (audio ??= new AudioContext()).resume(), { capture: true });
}

export const sounds = (): boolean => !muted;

export function toggleSound(): void {
  muted = !muted;
  stored("localStorage", "muted", String(muted));
}

export function signal(kind: keyof typeof KINDS): void {
  if (muted) return;
  const { knocks, buzz, milliseconds } = KINDS[kind];
  if (!buzzInTelegram(buzz) && audio && "vibrate" in navigator) navigator.vibrate(milliseconds);
  if (audio?.state !== "running") return;
  for (const [i, frequency] of knocks.entries()) {
    const start = audio.currentTime + i * 0.06;
    const [tone, volume] = [new OscillatorNode(audio, { type: "triangle" }), new GainNode(audio)];
    tone.frequency.setValueAtTime(frequency, start).exponentialRampToValueAtTime(frequency * 0.6, start + 0.08);
    volume.gain.setValueAtTime(0.5, start).exponentialRampToValueAtTime(0.001, start + 0.09);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.1);
  }
}
