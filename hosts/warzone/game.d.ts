/** The parts of Warzone 2100's scripting API that the host uses. */
interface Structure {
  readonly player: number;
}

interface Droid {
  readonly player: number;
  readonly name: string;
}

/** Milliseconds, in steps of 100. */
declare const gameTime: number;
declare const FACTORY: number;
declare const DROID_CONSTRUCT: number;

declare function debug(line: string): void;
declare function setTimer(globalFunction: string, milliseconds: number): void;
declare function receiveAllEvents(all: boolean): void;
declare function gameOverMessage(won: boolean): void;
declare function setPower(power: number, player: number): void;
declare function setDroidLimit(player: number, limit: number, droidType?: number): void;
declare function makeComponentAvailable(component: string, player: number): void;
declare function enumStruct(player: number, structureType: number): Structure[];
declare function structureIdle(structure: Structure): boolean;
declare function buildDroid(factory: Structure, name: string, ...components: string[]): boolean;
