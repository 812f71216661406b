winnow_layer(change USES classfile)
