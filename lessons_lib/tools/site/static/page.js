import { setUpAnswers } from "./answers/dialog.js";
import { setUpExercises } from "./exercises/exercise.js";
import { setUpExplorers } from "./explorers/explorer.js";
import { setUpCarryingOn } from "./pages/carrying_on.js";
import { setUpHolding } from "./pages/holding.js";
import { setUpLinks } from "./pages/links.js";
import { setUpOutline } from "./pages/outline.js";
import { setUpProgress } from "./pages/progress.js";
import { setUpSearch } from "./pages/search.js";
import { setUpWideParts } from "./pages/wide.js";
import { setUpQuestions } from "./questions.js";
import { setUpSharing } from "./sharing.js";

setUpExplorers();
setUpQuestions();
setUpExercises();
setUpProgress();
setUpAnswers();
setUpSharing();
document.querySelector(".lesson-print button")?.addEventListener("click", () => print());
setUpWideParts();
setUpHolding();
setUpOutline();
setUpCarryingOn();
setUpSearch();
setUpLinks(); // last, when the page has its height
