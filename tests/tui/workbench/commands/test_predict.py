"""Original units and inverse prediction on the screen. The numbers are R's."""

from tests.tui.support import Driver

MAMMALS = "mammals", "log(brain) ~ log(body)"


def test_log_axes_and_predictions_are_in_original_units():
    text = Driver.open(*MAMMALS, size=(140, 45)).press("s @ 60 enter").text
    assert all(part in text for part in ("1000┤", "body (kg), log scale", "brain = 8.455·body^0.7517"))
    assert "median brain = 183.5; 95% median 144.9 to 232.4, new case 44.87 to 750.8" in text


def test_the_predict_dialog_and_the_palette_solve_for_x():
    for keys in ("@ 'y = 25' enter", ": 'find the x' enter 25 enter"):
        text = Driver.open("simulated", "y ~ x").press(keys).text
        assert "y = 25 at x = 5.424; 95% interval 2.781 to 8.068" in text
        assert "├" in text


def test_a_predictor_called_y_is_still_predicted_from():
    assert "At y = 25, x =" in Driver.open("simulated", "x ~ y").press("@ y=25 enter").text
