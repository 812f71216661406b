winnow_layer(graph USES change)
