// flags:
#version 450
void main()
{
    demote; // error: 'demote' comes before the #extension
#extension GL_EXT_demote_to_helper_invocation : require
}
nonuniformEXT int // error: 'nonuniformEXT'
#extension GL_EXT_nonuniform_qualifier : require
index;
