@tool
class_name WileEntry
extends Resource
## A starting number for one item, in a fact that has [code]per[/code].

## The fact's name, without its kind's.
@export var fact := ""
## The item's [WileObject], or its body. It may join in the same frame as the owner, but no later.
@export var item: NodePath
## How much there is of it.
@export var amount := 0.0
