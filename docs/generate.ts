import { writeFileSync } from "node:fs";
import { lessonFiles } from "./lessons.ts";
import { referencePages } from "./reference.ts";

for (const [path, text] of Object.entries({ ...referencePages(), ...(await lessonFiles()) })) writeFileSync(path, text);
