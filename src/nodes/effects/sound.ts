import { SOUND_CHANNELS } from "../../runtime/world/assets.ts";
import { defineEffect } from "../shared/define-effect.ts";
import { follow, lasting } from "../shared/effect-fields.ts";

export const sound = defineEffect({
  type: "sound",
  title: "Sound",
  icon: "volume-2",
  help: "Plays a sound at a place, or everywhere if it has neither a position nor an entity.",
  keywords: ["audio", "play", "noise", "sfx", "music", "ambient", "loop"],
  presets: [{ title: "Looping Sound", help: "Plays until it is stopped.", fields: { sound: "hum", loop: true } }],
  fields: {
    sound: { type: "text", refers: "sound", default: "beep", help: "The name of the sound." },
    volume: { type: "float", default: 1, min: 0, max: 1, help: "From 0 to 1." },
    pitch: {
      type: "float",
      default: 100,
      min: 0,
      max: 255,
      advanced: true,
      help: "100 is normal, and 200 an octave up.",
    },
    attenuation: {
      type: "float",
      default: 0.8,
      min: 0,
      max: 4,
      advanced: true,
      help: "How fast it fades with distance: 0 never, 0.8 normally, 2 soon.",
    },
    channel: {
      type: "text",
      mode: "literal",
      choices: SOUND_CHANNELS,
      default: "auto",
      advanced: true,
      help: "On any but `auto`, it cuts off the last sound from the same entity on that channel.",
    },
    loop: lasting,
    follow,
  },
  placed: true,
  nowhere: null,
  to: "earshot",
  lasting: "loop",
  retunes: ["volume", "pitch"],
  belongsToEntity: (node) => Boolean(node.literal("follow")) || node.name("channel") !== "auto",
  summary: (node) => `${node.literal("loop") ? "loop" : "play"} ${node.show("sound")}`,
});
