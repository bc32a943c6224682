export { record, type Recorder, type RecordOptions } from "./recording/recorder.ts";
