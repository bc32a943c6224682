import { Play } from "lucide-react";
import type { ReactElement } from "react";
import { recipeFor } from "../../adapters/shared/sound/recipes.ts";
import { SAMPLE_RATE, synthesise } from "../../adapters/shared/sound/synth.ts";
import { plainText } from "../editing/literals.ts";
import { IconButton } from "../ui/Button.tsx";
import type { InputProps } from "./input-props.ts";
import { NamePicker } from "./NamePicker.tsx";

let audio: AudioContext | undefined;

function audition(sound: string): void {
  audio ??= new AudioContext();
  const samples = synthesise(recipeFor(sound));
  const buffer = new AudioBuffer({ length: samples.length, sampleRate: SAMPLE_RATE });
  buffer.copyToChannel(samples, 0);
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(new GainNode(audio, { gain: 0.5 })).connect(audio.destination);
  source.start();
}

export function SoundInput(props: InputProps): ReactElement {
  return (
    <div className="field-editor">
      <NamePicker {...props} />
      <IconButton icon={Play} label="Listen" onClick={() => audition(plainText(props.value))} />
    </div>
  );
}
