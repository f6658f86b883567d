"""Imports each FBX, glTF or BVH file of a list of jobs, and says what Blender makes of it. See blender.ts."""
import builtins
import json
import sys

import bpy
import numpy

# The importers of Blender 3.4 use two things that its NumPy and Python have dropped.
numpy.bool = bool
plain_open = builtins.open
builtins.open = lambda file, mode='r', *rest, **named: plain_open(file, mode.replace('U', ''), *rest, **named)


def y_up(point):
    return [point[0], point[2], -point[1]]


def import_file(path):
    bpy.data.batch_remove([
        block for kind in ('objects', 'meshes', 'armatures', 'actions', 'materials', 'images')
        for block in getattr(bpy.data, kind)
    ])
    render = bpy.context.scene.render
    render.fps, render.fps_base = 24, 1
    if path.endswith('.fbx'):
        bpy.ops.import_scene.fbx(filepath=path, anim_offset=0, use_image_search=False, use_custom_props=False)
    elif path.endswith('.bvh'):
        bpy.ops.import_anim.bvh(filepath=path, update_scene_fps=True)
    else:
        # Where the importer's default is a guess from the children, this one takes each joint's +Y as it is.
        bpy.ops.import_scene.gltf(filepath=path, bone_heuristic='BLENDER')
    return render.fps / render.fps_base


def vertices_of(mesh):
    posed = mesh.evaluated_get(bpy.context.evaluated_depsgraph_get())
    return [y_up(posed.matrix_world @ vertex.co) for vertex in posed.data.vertices]


def judge(job):
    rate = import_file(job['path'])
    scene = bpy.context.scene
    armatures = [each for each in scene.objects if each.type == 'ARMATURE']
    meshes = [each for each in scene.objects if each.type == 'MESH']
    bones = {
        bone.name: {
            'parent': bone.parent and bone.parent.name,
            'head': y_up(armature.matrix_world @ bone.head_local),
            'tail': y_up(armature.matrix_world @ bone.tail_local),
        }
        for armature in armatures for bone in armature.data.bones
    }
    for mesh in meshes:
        for modifier in mesh.modifiers:
            modifier.show_viewport = job.get('withVertices', False)
    poses = []
    # The FBX importer spaces its keys by the rate as a whole number.
    key_rate = scene.render.fps if job['path'].endswith('.fbx') else rate
    first_frame = 1 if job['path'].endswith('.bvh') else 0
    for seconds in job['seconds']:
        frame = first_frame + round(seconds * key_rate, 4)
        scene.frame_set(int(frame), subframe=frame % 1)
        joints = {each.name: y_up(each.matrix_world.translation) for each in scene.objects}
        for armature in armatures:
            joints.update({bone.name: y_up(armature.matrix_world @ bone.head) for bone in armature.pose.bones})
        vertices = {mesh.name: vertices_of(mesh) for mesh in meshes if job.get('withVertices')}
        poses.append({'joints': joints, 'vertices': vertices})
    return {
        'rate': rate,
        'bones': bones,
        'poses': poses,
        'actions': [action.name for action in bpy.data.actions],
        'materials': [material.name for material in bpy.data.materials],
        'imageSizes': [list(image.size) for image in bpy.data.images],
    }


jobs_path, answers_path = sys.argv[-2:]
answers = []
for each_job in json.load(open(jobs_path, encoding='utf-8')):
    try:
        answers.append(judge(each_job))
    except Exception as error:
        raise RuntimeError(each_job['path']) from error
with open(answers_path, 'w') as output:
    json.dump(answers, output)
