/** What the editor asks of the git repository that its file is in. */
import { z } from "zod";
import type { ProjectLocation } from "../../build/project-files.ts";
import { isPartPath, PROJECT_FILE } from "../../project/parts.ts";
import { Commit } from "../git/commit.ts";
import { stagesOf } from "../git/operation.ts";
import { Repository } from "../git/repository.ts";
import { isSetUp, setUpGit } from "../git/setup.ts";
import { Failure } from "../shared/failure.ts";
import { bodyOf, json, type Routes } from "./answers.ts";

const MOST_BRANCHES = 30;

export function gitRoutes(location: ProjectLocation, nodes: string | undefined): Routes {
  const { folder, main } = location;
  const repository = (): Repository => {
    const found = Repository.around(folder);
    if (!found) throw new Failure("The file is not in a git repository.");
    return found;
  };
  return {
    "GET /api/git"() {
      const found = Repository.around(folder);
      if (!found || found.isIgnored(found.pathOf(folder, main))) return json(null);
      const format = "--format=%(HEAD) %(objectname) %(symref) %(refname:short)";
      const branches = found
        .ask("for-each-ref", "--sort=-committerdate", `--count=${MOST_BRANCHES}`, format, "refs/heads", "refs/remotes")
        .flatMap((line) => {
          const [, commit, name] = /^ {2}(\w+) {2}(.*)$/.exec(line) ?? [];
          return name === undefined ? [] : { name, commit };
        });
      return json({ head: found.commitOf("HEAD"), branches, needsSetUp: isPartPath(main) && !isSetUp(found, folder) });
    },
    "POST /api/git/set-up": () => json(setUpGit(repository(), folder, nodes)),
    async "POST /api/git/version"(request) {
      const id = await bodyOf(request, z.string().regex(/^[0-9a-f]+$/));
      return json(new Commit(repository(), id).documentOf(location));
    },
    async "POST /api/git/stages"(request) {
      const isOwn = (path: string): boolean => (main === PROJECT_FILE ? isPartPath(path) : path === main);
      const path = await bodyOf(request, z.string().refine(isOwn));
      const found = Repository.around(folder);
      return json((found && stagesOf(found, found.pathOf(folder, path))) ?? null);
    },
  };
}
