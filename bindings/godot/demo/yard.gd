# Makes bodies and a navigation mesh from a list of walls.
@tool
extends NavigationRegion2D

@export var bounds := Rect2()
@export var walls: Array[Rect2] = []


func _ready() -> void:
	if Engine.is_editor_hint():
		return
	var geometry := NavigationMeshSourceGeometryData2D.new()
	geometry.add_traversable_outline(outline(bounds))
	var solid := StaticBody2D.new()
	for wall in walls:
		geometry.add_obstruction_outline(outline(wall))
		var shape := CollisionPolygon2D.new()
		shape.polygon = outline(wall)
		solid.add_child(shape)
	add_child(solid)
	var mesh: NavigationPolygon = navigation_polygon.duplicate()
	NavigationServer2D.bake_from_source_geometry_data(mesh, geometry)
	navigation_polygon = mesh


func _draw() -> void:
	draw_rect(bounds, Color(0.13, 0.15, 0.19))
	for wall in walls:
		draw_rect(wall, Color.SLATE_GRAY)


func outline(rect: Rect2) -> PackedVector2Array:
	return [rect.position, Vector2(rect.end.x, rect.position.y), rect.end, Vector2(rect.position.x, rect.end.y)]
