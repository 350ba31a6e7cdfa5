idea: none
