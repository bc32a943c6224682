export { type Link, link, linkEach, type LinkOptions } from "./live/link.ts";
export { record, type Recorder, type RecordOptions } from "./recording/recorder.ts";
