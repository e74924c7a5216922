"""Figures and examples from "Code Attention: Translating Code to Comments by Exploiting Domain
Features", to stand beside ours."""

from train.paper.pairs import make_pair

DATA = {"projects": 1600, "pairs": 879_994, "tokens": 129_340_000, "words": 22_299_000}
AVERAGE_TOKENS, AVERAGE_WORDS = 128, 22
ABLATION = {"gru": 16.72, "ordering": 18.35, "added": 22.38, "code-attention": 24.62}
BLEU = {
    "clocom": (25.31, 18.67, 16.06, 14.13),
    "moses": (45.20, 21.70, 13.78, 9.54),
    "lstm": (50.26, 25.34, 17.85, 13.48),
    "gru": (58.69, 30.93, 21.42, 16.72),
    "transformer": (25.00, 5.58, 2.4, 1.67),
    "code-attention": (61.19, 36.51, 28.20, 24.62),
}
METEOR = {
    "clocom": (0.4068, 0.2910, 0.3571, 0.1896),
    "moses": (0.3446, 0.3532, 0.3476, 0.1618),
    "lstm": (0.4592, 0.2090, 0.3236, 0.1532),
    "gru": (0.5393, 0.2397, 0.3751, 0.1785),
    "transformer": (0.1369, 0.0986, 0.1205, 0.0513),
    "code-attention": (0.5626, 0.2808, 0.4164, 0.2051),
}
RATINGS = {
    "clocom": (2.55, 2.00, 1.77),
    "moses": (3.08, 2.84, 2.60),
    "lstm": (3.70, 2.96, 2.39),
    "gru": (3.60, 3.27, 2.76),
    "code-attention": (4.08, 3.36, 2.98),
}
EXAMPLES = [
    make_pair(
        "Table 9",
        "method",
        """private void createResolutionEditor(Composite control, IUpdatableControl updatable) {
    screenSizeGroup = new Group(control, SWT.NONE);
    screenSizeGroup.setText("Screen Size");
    screenSizeGroup.setLayoutData(new GridData(GridData.FILL_HORIZONTAL));
}""",
        "the property key for horizontal screen size",
    ),
    make_pair(
        "Table 9",
        "loop",
        """while (it.hasNext()) {
    EnsembleLibraryModel currentModel = (EnsembleLibraryModel) it.next();
    m_ListModelsPanel.addModel(currentModel);
}""",
        "gets the model list file that holds the list of models in the ensemble library",
    ),
]
EXAMPLE_OUTPUTS = (
    "create the control with the given size",
    "gets the list file that holds the list of models in the ensemble library",
)
