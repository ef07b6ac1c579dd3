@icon("icons/action.svg")
class_name WileWait
extends WileAction
## An action that succeeds after a time. With [member WileAction.actions] at [code]*[/code], it stands in for all
## that have no script yet.

## How long each run or task takes.
@export_range(0.0, 60.0, 0.01, "or_greater", "suffix:s") var seconds := 1.0


func _tick(_delta: float) -> Status:
	return Status.SUCCESS if elapsed >= seconds else Status.RUNNING
