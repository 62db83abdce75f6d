import { writeLink } from "../projects/link.ts";
import { useAnswer } from "../views/answer.ts";
import type { Session } from "./session.ts";

/** The fragment of a link to what a session shows, or why there can be none. */
export function useLink(session: Session) {
  const [project, view] = [session.project.value, session.view.value];
  const { value: fragment, error } = useAnswer(() => writeLink(project, view), [project, view]);
  return { project, view, fragment, error };
}
