import { setUpExercises } from "./exercises.js";
import { Explorer } from "./explorer.js";
import { setUpProgress } from "./progress.js";
import { setUpQuestions } from "./questions.js";
import { setUpSharing } from "./sharing.js";
import { setUpWideParts } from "./wide.js";

for (const panel of document.querySelectorAll(".lesson-explorer")) new Explorer(panel);
setUpQuestions();
setUpExercises();
setUpProgress();
setUpSharing();
setUpWideParts();
